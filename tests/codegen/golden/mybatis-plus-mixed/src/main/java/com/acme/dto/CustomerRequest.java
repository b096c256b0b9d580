package com.acme.dto;

import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import java.time.LocalDateTime;
import javax.validation.constraints.NotNull;
import javax.validation.constraints.Size;
import lombok.Getter;
import lombok.Setter;

/**
 * What a client sends to create or replace one customer.
 */
@Getter
@Setter
public class CustomerRequest implements StrictBody<CustomerResponse> {

    @NotNull
    @Size(max = 80)
    private String email;

    @NotNull(groups = OnCreate.class)
    private String passwordHash;

    private LocalDateTime joinedAt;
}
