package com.acme.dao;

import com.acme.entity.CartTag;
import com.acme.entity.CartTagKey;
import com.acme.entity.Tag;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table cart_tag. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface CartTagDao {

    Optional<CartTag> findById(@Param("id") CartTagKey id);

    List<CartTag> findByCartId(@Param("cartId") Integer cartId);

    List<CartTag> lockByCartId(@Param("cartId") Integer cartId);

    /** Reads only id, name. */
    List<Tag> findTags(@Param("ids") Set<Integer> ids);

    int insert(CartTag entity);

    int deleteById(@Param("id") CartTagKey id);
}
