package com.acme.dto;

import com.acme.entity.CustomerTier;
import java.time.LocalDateTime;
import org.springframework.format.annotation.DateTimeFormat;

/**
 * Narrows a list of customers. All conditions that are set must hold; ranges include both ends.
 */
public record CustomerFilter(
        Long id,
        String email,
        String emailContains,
        CustomerTier tier,
        String nickname,
        String nicknameContains,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) LocalDateTime changedAt,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) LocalDateTime changedAtFrom,
        @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME) LocalDateTime changedAtTo) {
}
