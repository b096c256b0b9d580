package com.acme.dto;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import lombok.Getter;
import lombok.Setter;
import org.springframework.format.annotation.DateTimeFormat;

/**
 * Narrows a list of customers. All conditions that are set must hold; ranges include both ends.
 */
@Getter
@Setter
public class CustomerFilter {

    private Set<Long> id;

    private List<String> email;

    private List<String> emailContains;

    @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME)
    private Set<LocalDateTime> joinedAt;

    @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME)
    private LocalDateTime joinedAtFrom;

    @DateTimeFormat(iso = DateTimeFormat.ISO.DATE_TIME)
    private LocalDateTime joinedAtTo;

    private String q;
}
