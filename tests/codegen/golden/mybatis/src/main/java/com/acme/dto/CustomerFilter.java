package com.acme.dto;

import com.acme.entity.Tier;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import org.springframework.format.annotation.DateTimeFormat;

/**
 * Narrows a list of customers. All conditions that are set must hold; ranges include both ends.
 */
public record CustomerFilter(
        Set<Long> id,
        List<String> email,
        List<String> emailContains,
        List<Tier> tier,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) Set<OffsetDateTime> joinedAt,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) OffsetDateTime joinedAtFrom,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) OffsetDateTime joinedAtTo,
        Set<Boolean> deleted,
        Set<Integer> version,
        Integer versionFrom,
        Integer versionTo,
        String q) {
}
