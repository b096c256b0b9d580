package com.acme.dao;

import com.acme.entity.Cart;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table cart.
 */
@Mapper
public interface CartDao extends BaseMapper<Cart> {
}
