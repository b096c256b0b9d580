package com.acme.dao;

import com.acme.entity.Tag;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table tag.
 */
public interface TagRepository
        extends JpaRepository<Tag, Integer>, JpaSpecificationExecutor<Tag> {

    @EntityGraph(attributePaths = {"parent"})
    Optional<Tag> findWithReferencesById(Integer id);

    @Override
    @EntityGraph(attributePaths = {"parent"})
    Page<Tag> findAll(Specification<Tag> matching, Pageable pageable);

    @Override
    @EntityGraph(attributePaths = {"parent"})
    List<Tag> findAll(Specification<Tag> matching, Sort sort);

    Optional<Tag> findByName(String name);
}
