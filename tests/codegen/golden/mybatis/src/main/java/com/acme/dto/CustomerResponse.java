package com.acme.dto;

import com.acme.entity.Tier;
import com.acme.support.Lossless;
import java.time.OffsetDateTime;

/**
 * What a client sees of one customer.
 *
 * @param email Also the login.
 */
public record CustomerResponse(
        @Lossless Long id,
        String email,
        Tier tier,
        OffsetDateTime joinedAt,
        Boolean deleted,
        Integer version) {
}
