package com.acme.dto;

import com.acme.entity.CustomerTier;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Size;
import java.time.LocalDateTime;

/**
 * What a client sends to create or replace one customer.
 *
 * @param email Also the login.
 */
public record CustomerRequest(
        @Null(groups = OnCreate.class) @Schema(hidden = true) Long id,
        @NotBlank
        @Email
        @Size(max = 80)
        @Schema(description = "Also the login.")
        String email,
        @NotBlank(groups = OnCreate.class)
        @Size(max = 60)
        @Schema(accessMode = Schema.AccessMode.WRITE_ONLY)
        String passwordHash,
        CustomerTier tier,
        @Size(max = 30) String nickname,
        @Null(groups = OnCreate.class) @Schema(hidden = true) LocalDateTime changedAt)
        implements StrictBody<CustomerResponse> {

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "CustomerRequest["
                + "email=" + email
                + ", tier=" + tier
                + ", nickname=" + nickname
                + "]";
    }
}
