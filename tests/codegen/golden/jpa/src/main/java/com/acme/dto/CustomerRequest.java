package com.acme.dto;

import com.acme.entity.Tier;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.OffsetDateTime;

/**
 * What a client sends to create or replace one customer.
 *
 * @param email Also the login.
 */
public record CustomerRequest(
        @NotNull @Size(max = 80) String email,
        @NotNull(groups = OnCreate.class) String passwordHash,
        Tier tier,
        OffsetDateTime joinedAt,
        Integer version)
        implements StrictBody<CustomerResponse> {

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "CustomerRequest["
                + "email=" + email
                + ", tier=" + tier
                + ", joinedAt=" + joinedAt
                + ", version=" + version
                + "]";
    }
}
