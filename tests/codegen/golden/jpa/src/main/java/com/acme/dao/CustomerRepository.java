package com.acme.dao;

import com.acme.entity.Customer;
import com.acme.support.SpecificationBuilder;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table customer.
 */
public interface CustomerRepository
        extends JpaRepository<Customer, Long>, JpaSpecificationExecutor<Customer> {

    default Optional<Customer> findByEmail(String email) {
        return findOne(new SpecificationBuilder<Customer>().key("email", email).is("deleted", false).build());
    }
}
