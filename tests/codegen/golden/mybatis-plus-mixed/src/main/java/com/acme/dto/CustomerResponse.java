package com.acme.dto;

import com.acme.support.Lossless;
import java.time.LocalDateTime;
import lombok.Getter;
import lombok.Setter;

/**
 * What a client sees of one customer.
 */
@Getter
@Setter
public class CustomerResponse {

    @Lossless
    private Long id;

    private String email;

    private LocalDateTime joinedAt;

    private Boolean deleted;
}
