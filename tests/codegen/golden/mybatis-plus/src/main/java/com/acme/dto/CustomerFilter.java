package com.acme.dto;

import com.acme.entity.CustomerTier;
import java.time.LocalDateTime;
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
        List<CustomerTier> tier,
        List<String> nickname,
        List<String> nicknameContains,
        Boolean nicknameIsNull,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) Set<LocalDateTime> changedAt,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) LocalDateTime changedAtFrom,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) LocalDateTime changedAtTo,
        String q) {
}
