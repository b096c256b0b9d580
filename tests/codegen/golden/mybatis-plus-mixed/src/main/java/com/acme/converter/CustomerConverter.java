package com.acme.converter;

import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.support.JsonMergePatch;
import org.springframework.stereotype.Component;

/**
 * Converts between Customer and its DTOs.
 */
@Component
public class CustomerConverter {

    public Customer toEntity(CustomerRequest request) {
        Customer entity = new Customer();
        entity.setEmail(request.getEmail());
        entity.setPasswordHash(request.getPasswordHash());
        entity.setJoinedAt(request.getJoinedAt());
        return entity;
    }

    /** Leaves the key as it is. A secret, or a NOT NULL column with a default, is kept if the request has none. */
    public void update(CustomerRequest request, Customer entity) {
        entity.setEmail(request.getEmail());
        if (request.getPasswordHash() != null) {
            entity.setPasswordHash(request.getPasswordHash());
        }
        if (request.getJoinedAt() != null) {
            entity.setJoinedAt(request.getJoinedAt());
        }
    }

    public CustomerResponse toResponse(Customer entity) {
        CustomerResponse response = new CustomerResponse();
        response.setId(entity.getId());
        response.setEmail(entity.getEmail());
        response.setJoinedAt(entity.getJoinedAt());
        response.setDeleted(entity.getDeleted());
        return response;
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        changes.applyRequired("email", CustomerRequest::getEmail, entity::setEmail);
        changes.applyRequired("passwordHash", CustomerRequest::getPasswordHash, entity::setPasswordHash);
        changes.applyRequired("joinedAt", CustomerRequest::getJoinedAt, entity::setJoinedAt);
    }
}
