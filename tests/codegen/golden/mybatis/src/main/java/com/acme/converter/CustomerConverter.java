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

    /** A secret, a large value, or a NOT NULL column with a default is kept if the request has none. */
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

    /** The request that a PUT would need in order to do the same. */
    public CustomerRequest merge(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        return new CustomerRequest(
                null,
                changes.required("email", CustomerRequest::email, entity.getEmail()),
                changes.required("passwordHash", CustomerRequest::passwordHash, null),
                changes.required("tier", CustomerRequest::tier, null),
                changes.required("joinedAt", CustomerRequest::joinedAt, null),
                changes.required("deleted", CustomerRequest::deleted, null),
                changes.or("version", CustomerRequest::version, entity.getVersion()));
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
}
