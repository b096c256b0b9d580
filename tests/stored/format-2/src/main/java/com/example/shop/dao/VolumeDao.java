package com.example.shop.dao;

import com.example.shop.dto.VolumeFilter;
import com.example.shop.entity.Volume;
import com.example.shop.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table book. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface VolumeDao {

    long count(@Param("filter") VolumeFilter filter);

    List<Volume> findPage(
            @Param("filter") VolumeFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    Optional<Volume> findById(@Param("id") Long id);

    /** Sets the entity's id to the number that the database gave it. */
    int insert(Volume entity);

    /** Changes nothing, and returns 0, if the entity has a version and the row is no longer at it. */
    int update(Volume entity);

    int deleteById(@Param("id") Long id);
}
