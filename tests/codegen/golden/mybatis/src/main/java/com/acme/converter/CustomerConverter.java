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
        entity.setEmail(request.email());
        entity.setPasswordHash(request.passwordHash());
        entity.setTier(request.tier());
        entity.setJoinedAt(request.joinedAt());
        entity.setDeleted(request.deleted());
        return entity;
    }

    /** Leaves the key as it is. A secret, or a NOT NULL column with a default, is kept if the request has none. */
    public void update(CustomerRequest request, Customer entity) {
        entity.setEmail(request.email());
        if (request.passwordHash() != null) {
            entity.setPasswordHash(request.passwordHash());
        }
        if (request.tier() != null) {
            entity.setTier(request.tier());
        }
        if (request.joinedAt() != null) {
            entity.setJoinedAt(request.joinedAt());
        }
        if (request.deleted() != null) {
            entity.setDeleted(request.deleted());
        }
    }

    public CustomerResponse toResponse(Customer entity) {
        return new CustomerResponse(
                entity.getId(),
                entity.getEmail(),
                entity.getTier(),
                entity.getJoinedAt(),
                entity.getDeleted(),
                entity.getVersion());
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        changes.applyRequired("email", CustomerRequest::email, entity::setEmail);
        changes.applyRequired("passwordHash", CustomerRequest::passwordHash, entity::setPasswordHash);
        changes.applyRequired("tier", CustomerRequest::tier, entity::setTier);
        changes.applyRequired("joinedAt", CustomerRequest::joinedAt, entity::setJoinedAt);
        changes.applyRequired("deleted", CustomerRequest::deleted, entity::setDeleted);
    }
}
