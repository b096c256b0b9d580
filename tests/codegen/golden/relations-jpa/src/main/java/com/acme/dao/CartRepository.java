package com.acme.dao;

import com.acme.entity.Cart;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table cart.
 */
public interface CartRepository
        extends JpaRepository<Cart, Integer>, JpaSpecificationExecutor<Cart> {
}
