package com.acme.dao;

import com.acme.entity.CartLine;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table cart_line.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface CartLineDao extends BaseMapper<CartLine> {
}
