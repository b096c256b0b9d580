package com.acme.dao;

import com.acme.dto.CartLineFilter;
import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import com.acme.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table cart_line. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface CartLineDao {

    long count(@Param("filter") CartLineFilter filter);

    List<CartLine> findPage(
            @Param("filter") CartLineFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    Optional<CartLine> findById(@Param("id") CartLineKey id);

    Optional<CartLine> lockById(@Param("id") CartLineKey id);

    List<CartLine> findByCartId(@Param("cartId") Integer cartId);

    /** Reads only cartId, lineNo. */
    List<CartLine> findKeysByCartId(@Param("cartId") Integer cartId);

    int insert(CartLine entity);

    int update(CartLine entity);

    int deleteById(@Param("id") CartLineKey id);
}
