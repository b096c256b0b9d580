package com.acme.dao;

import com.acme.dto.CartFilter;
import com.acme.entity.Cart;
import com.acme.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table cart. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface CartDao {

    long count(@Param("filter") CartFilter filter);

    List<Cart> findPage(
            @Param("filter") CartFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    Optional<Cart> findById(@Param("id") Integer id);

    Optional<Cart> lockById(@Param("id") Integer id);

    /** Sets the entity's id to the number that the database gave it. */
    int insert(Cart entity);

    /** Changes nothing, and returns 0, if the entity has a version and the row is no longer at it. */
    int update(Cart entity);

    int deleteById(@Param("id") Integer id);
}
