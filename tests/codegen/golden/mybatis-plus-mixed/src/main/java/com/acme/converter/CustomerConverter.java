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
        entity.setEmail(request.getEmail());
        if (request.getPasswordHash() != null) {
            entity.setPasswordHash(request.getPasswordHash());
        }
        if (request.getJoinedAt() != null) {
            entity.setJoinedAt(request.getJoinedAt());
        }
    }

    /** The request that a PUT would need in order to do the same. */
    public CustomerRequest merge(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        CustomerRequest request = new CustomerRequest();
        request.setEmail(changes.required("email", CustomerRequest::getEmail, entity.getEmail()));
        request.setPasswordHash(changes.required("passwordHash", CustomerRequest::getPasswordHash, null));
        request.setJoinedAt(changes.required("joinedAt", CustomerRequest::getJoinedAt, null));
        return request;
    }

    public CustomerResponse toResponse(Customer entity) {
        CustomerResponse response = new CustomerResponse();
        response.setId(entity.getId());
        response.setEmail(entity.getEmail());
        response.setJoinedAt(entity.getJoinedAt());
        response.setDeleted(entity.getDeleted());
        return response;
    }
}
