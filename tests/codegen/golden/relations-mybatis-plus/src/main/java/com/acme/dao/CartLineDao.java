package com.acme.dao;

import com.acme.entity.CartLine;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table cart_line.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface CartLineDao extends BaseMapper<CartLine> {

    default List<CartLine> findByCartId(Integer cartId) {
        return selectList(new LambdaQueryWrapper<CartLine>()
                .eq(CartLine::getCartId, cartId)
                .orderByAsc(CartLine::getCartId)
                .orderByAsc(CartLine::getLineNo));
    }

    default List<CartLine> lockByCartId(Integer cartId) {
        return selectList(new LambdaQueryWrapper<CartLine>()
                .eq(CartLine::getCartId, cartId)
                .orderByAsc(CartLine::getCartId)
                .orderByAsc(CartLine::getLineNo)
                .last("FOR UPDATE"));
    }
}
