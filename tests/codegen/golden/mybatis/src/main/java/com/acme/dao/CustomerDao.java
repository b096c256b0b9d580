package com.acme.dao;

import com.acme.dto.CustomerFilter;
import com.acme.entity.Customer;
import com.acme.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

/**
 * Reads and writes the table customer. The SQL is in this interface's XML mapper.
 */
@Mapper
public interface CustomerDao {

    long count(@Param("filter") CustomerFilter filter);

    List<Customer> findPage(
            @Param("filter") CustomerFilter filter,
            @Param("orders") List<SortOrder> orders,
            @Param("limit") int limit,
            @Param("offset") long offset);

    Optional<Customer> findById(@Param("id") Long id);

    Optional<Customer> lockById(@Param("id") Long id);

    Optional<Customer> findByEmail(@Param("email") String email);

    /** Sets the entity's id to the number that the database gave it. */
    int insert(Customer entity);

    /** Changes nothing, and returns 0, if the entity has a version and the row is no longer at it. */
    int update(Customer entity);

    int deleteById(@Param("id") Long id);
}
