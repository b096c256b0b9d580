package com.acme.dao;

import com.acme.entity.Tag;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table tag.
 */
public interface TagRepository
        extends JpaRepository<Tag, Integer>, JpaSpecificationExecutor<Tag> {

    Optional<Tag> findByName(String name);
}
