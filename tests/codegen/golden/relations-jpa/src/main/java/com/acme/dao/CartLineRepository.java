package com.acme.dao;

import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table cart_line.
 */
public interface CartLineRepository
        extends JpaRepository<CartLine, CartLineKey>, JpaSpecificationExecutor<CartLine> {
}
