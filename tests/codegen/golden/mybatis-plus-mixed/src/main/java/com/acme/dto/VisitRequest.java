package com.acme.dto;

import com.acme.support.Lossless;
import com.acme.support.StrictBody;
import lombok.Getter;
import lombok.Setter;

/**
 * What a client sends to create one visit.
 */
@Getter
@Setter
public class VisitRequest implements StrictBody<VisitResponse> {

    private String page;

    @Lossless
    private Integer seconds;
}
