package com.acme.dto;

import java.time.LocalDateTime;
import lombok.Getter;
import lombok.Setter;

/**
 * What a client sees of one customer.
 */
@Getter
@Setter
public class CustomerResponse {

    private Long id;

    private String email;

    private LocalDateTime joinedAt;

    private Boolean deleted;
}
