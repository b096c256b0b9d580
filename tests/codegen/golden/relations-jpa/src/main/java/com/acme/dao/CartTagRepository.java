package com.acme.dao;

import com.acme.entity.CartTag;
import com.acme.entity.CartTagKey;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table cart_tag.
 */
public interface CartTagRepository
        extends JpaRepository<CartTag, CartTagKey>, JpaSpecificationExecutor<CartTag> {
}
