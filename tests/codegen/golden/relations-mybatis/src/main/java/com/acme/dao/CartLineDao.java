package com.acme.dao;

import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table cart_line. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface CartLineDao {

    Optional<CartLine> findById(@Param("id") CartLineKey id);

    List<CartLine> findByCartId(@Param("cartId") Integer cartId);

    List<CartLine> lockByCartId(@Param("cartId") Integer cartId);

    int insert(CartLine entity);

    int update(CartLine entity);

    int deleteById(@Param("id") CartLineKey id);
}
