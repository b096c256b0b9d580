package com.acme.dao;

import com.acme.entity.CartTag;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table cart_tag.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface CartTagDao extends BaseMapper<CartTag> {

    default List<CartTag> findByCartId(Integer cartId) {
        return selectList(new LambdaQueryWrapper<CartTag>()
                .eq(CartTag::getCartId, cartId)
                .orderByAsc(CartTag::getCartId)
                .orderByAsc(CartTag::getTagId));
    }

    default List<CartTag> lockByCartId(Integer cartId) {
        return selectList(new LambdaQueryWrapper<CartTag>()
                .eq(CartTag::getCartId, cartId)
                .orderByAsc(CartTag::getCartId)
                .orderByAsc(CartTag::getTagId)
                .last("FOR UPDATE"));
    }
}
