package com.acme.dao;

import com.acme.dto.TagFilter;
import com.acme.entity.Tag;
import com.acme.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table tag. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface TagDao {

    long count(@Param("filter") TagFilter filter);

    List<Tag> findPage(
            @Param("filter") TagFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    List<Tag> findTree(@Param("filter") TagFilter filter);

    Optional<Tag> findById(@Param("id") Integer id);

    Optional<Tag> lockById(@Param("id") Integer id);

    Optional<Tag> findByName(@Param("name") String name);

    /** Sets the entity's id to the number that the database gave it. */
    int insert(Tag entity);

    int update(Tag entity);

    int deleteById(@Param("id") Integer id);
}
