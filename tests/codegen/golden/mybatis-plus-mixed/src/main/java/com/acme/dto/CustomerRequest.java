package com.acme.dto;

import com.acme.support.Lossless;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import java.time.LocalDateTime;
import javax.validation.constraints.Email;
import javax.validation.constraints.NotBlank;
import javax.validation.constraints.Null;
import javax.validation.constraints.Size;
import lombok.Getter;
import lombok.Setter;

/**
 * What a client sends to create or replace one customer.
 */
@Getter
@Setter
public class CustomerRequest implements StrictBody<CustomerResponse> {

    @Null(groups = OnCreate.class)
    private Long id;

    @NotBlank
    @Email
    @Size(max = 80)
    private String email;

    @NotBlank(groups = OnCreate.class)
    private String passwordHash;

    @Lossless
    private LocalDateTime joinedAt;

    @Null(groups = OnCreate.class)
    private Boolean deleted;
}
