package com.acme.dao;

import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import com.acme.support.SpecificationBuilder;
import java.util.List;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table cart_line.
 */
public interface CartLineRepository
        extends JpaRepository<CartLine, CartLineKey>, JpaSpecificationExecutor<CartLine> {

    default List<CartLine> findByCartId(Integer cartId) {
        return findAll(new SpecificationBuilder<CartLine>().key("cartId", cartId).build(), Sort.by("cartId", "lineNo"));
    }
}
