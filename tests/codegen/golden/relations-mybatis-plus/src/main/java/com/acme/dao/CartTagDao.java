package com.acme.dao;

import com.acme.entity.CartTag;
import com.baomidou.mybatisplus.core.conditions.Wrapper;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.Results;
import org.apache.ibatis.annotations.Select;

/**
 * Reads and writes the table cart_tag.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface CartTagDao extends BaseMapper<CartTag> {

    String WITH_REFERENCES = "SELECT cart_id, tag_id, t_id, t_name"
            + " FROM cart_tag"
            + " LEFT JOIN (SELECT id AS t_id, name AS t_name FROM tag) t ON t_id = tag_id";

    /** Of each row that one refers to, it reads only the key and the label. */
    @Select(WITH_REFERENCES + " ${ew.customSqlSegment}")
    @Results(id = "withReferences", value = {
            @Result(column = "cart_id", property = "cartId"),
            @Result(column = "tag_id", property = "tagId"),
            @Result(column = "t_id", property = "tag.id"),
            @Result(column = "t_name", property = "tag.name")})
    List<CartTag> selectWithReferences(@Param("ew") Wrapper<CartTag> query);

    default List<CartTag> findByCartId(Integer cartId) {
        return selectWithReferences(new LambdaQueryWrapper<CartTag>()
                .eq(CartTag::getCartId, cartId)
                .orderByAsc(CartTag::getCartId)
                .orderByAsc(CartTag::getTagId));
    }

    default List<CartTag> lockByCartId(Integer cartId) {
        return selectWithReferences(new LambdaQueryWrapper<CartTag>()
                .eq(CartTag::getCartId, cartId)
                .orderByAsc(CartTag::getCartId)
                .orderByAsc(CartTag::getTagId)
                .last("FOR UPDATE OF cart_tag"));
    }
}
