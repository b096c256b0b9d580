package com.acme.dao;

import com.acme.dto.CartTagFilter;
import com.acme.entity.CartTag;
import com.acme.entity.CartTagKey;
import com.acme.entity.Tag;
import com.acme.support.SortOrder;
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

    long count(@Param("filter") CartTagFilter filter);

    List<CartTag> findPage(
            @Param("filter") CartTagFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    Optional<CartTag> findById(@Param("id") CartTagKey id);

    /** Reads only id, name. */
    List<Tag> findTags(@Param("ids") Set<Integer> ids);

    List<CartTag> findByCartId(@Param("cartId") Integer cartId);

    int insert(CartTag entity);

    int deleteById(@Param("id") CartTagKey id);
}
