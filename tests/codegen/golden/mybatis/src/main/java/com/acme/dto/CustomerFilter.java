package com.acme.dto;

import com.acme.entity.Tier;
import java.time.OffsetDateTime;
import org.springframework.format.annotation.DateTimeFormat;

/**
 * Narrows a list of customers. All conditions that are set must hold; ranges include both ends.
 */
public record CustomerFilter(
        Long id,
        String email,
        String emailContains,
        Tier tier,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) OffsetDateTime joinedAt,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) OffsetDateTime joinedAtFrom,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) OffsetDateTime joinedAtTo,
        Boolean deleted,
        Integer version,
        Integer versionFrom,
        Integer versionTo) {
}
