package com.acme.converter;

import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.support.JsonMergePatch;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;
import org.mapstruct.MappingTarget;
import org.mapstruct.NullValuePropertyMappingStrategy;
import org.mapstruct.ReportingPolicy;

/**
 * Converts between Customer and its DTOs.
 */
@Mapper(componentModel = "spring", unmappedTargetPolicy = ReportingPolicy.IGNORE)
public interface CustomerConverter {

    /** A secret, a large value, or a NOT NULL column with a default is kept if the request has none. */
    @Mapping(target = "id", ignore = true)
    @Mapping(target = "passwordHash", nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE)
    @Mapping(target = "tier", nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE)
    @Mapping(target = "changedAt", ignore = true)
    void update(CustomerRequest request, @MappingTarget Customer entity);

    /** The request that a PUT would need in order to do the same. */
    default CustomerRequest merge(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        return new CustomerRequest(
                null,
                changes.required("email", CustomerRequest::email, entity.getEmail()),
                changes.required("passwordHash", CustomerRequest::passwordHash, null),
                changes.required("tier", CustomerRequest::tier, null),
                changes.or("nickname", CustomerRequest::nickname, entity.getNickname()),
                null);
    }

    CustomerResponse toResponse(Customer entity);
}
