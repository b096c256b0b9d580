package com.acme.dto;

import com.acme.entity.Tier;
import com.acme.support.Lossless;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Size;
import java.time.OffsetDateTime;

/**
 * What a client sends to create or replace one customer.
 *
 * @param email Also the login.
 */
public record CustomerRequest(
        @Null(groups = OnCreate.class) Long id,
        @NotBlank @Email @Size(max = 80) String email,
        @NotBlank(groups = OnCreate.class) String passwordHash,
        Tier tier,
        OffsetDateTime joinedAt,
        Boolean deleted,
        @Null(groups = OnCreate.class) @Lossless Integer version)
        implements StrictBody<CustomerResponse> {

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "CustomerRequest["
                + "email=" + email
                + ", tier=" + tier
                + ", joinedAt=" + joinedAt
                + ", deleted=" + deleted
                + "]";
    }
}
