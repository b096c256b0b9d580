package com.acme.dao;

import com.acme.entity.Tag;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Query;

/**
 * Reads and writes the table tag.
 */
public interface TagRepository
        extends JpaRepository<Tag, Integer>, JpaSpecificationExecutor<Tag> {

    @Query("select e from Tag e"
            + " left join fetch e.parent"
            + " where e.id = ?1")
    Optional<Tag> findWithReferencesById(Integer id);

    @Override
    @EntityGraph(attributePaths = {"parent"})
    List<Tag> findAll(Specification<Tag> matching, Sort sort);

    Optional<Tag> findByName(String name);
}
