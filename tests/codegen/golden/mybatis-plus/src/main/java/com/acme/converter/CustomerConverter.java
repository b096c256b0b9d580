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

    Customer toEntity(CustomerRequest request);

    /** Leaves the key as it is. A secret, or a NOT NULL column with a default, is kept if the request has none. */
    @Mapping(target = "passwordHash", nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE)
    @Mapping(target = "tier", nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE)
    void update(CustomerRequest request, @MappingTarget Customer entity);

    CustomerResponse toResponse(Customer entity);

    /** Sets only what the patch names. */
    default void patch(JsonMergePatch<CustomerRequest> changes, Customer entity) {
        changes.applyRequired("email", CustomerRequest::email, entity::setEmail);
        changes.applyRequired("passwordHash", CustomerRequest::passwordHash, entity::setPasswordHash);
        changes.applyRequired("tier", CustomerRequest::tier, entity::setTier);
        changes.apply("nickname", CustomerRequest::nickname, entity::setNickname);
    }
}
