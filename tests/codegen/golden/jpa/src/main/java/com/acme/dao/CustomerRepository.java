package com.acme.dao;

import com.acme.entity.Customer;
import com.acme.support.Conditions;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads and writes the table customer.
 */
public interface CustomerRepository
        extends JpaRepository<Customer, Long>, JpaSpecificationExecutor<Customer> {

    default Optional<Customer> findByEmail(String email) {
        Conditions<Customer> conditions = new Conditions<>();
        conditions.key("email", email);
        conditions.equal("deleted", false);
        return findOne(conditions.all());
    }
}
