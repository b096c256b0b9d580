package com.acme.dao;

import com.acme.entity.CartTag;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table cart_tag.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface CartTagDao extends BaseMapper<CartTag> {
}
