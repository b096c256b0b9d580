package com.acme.dto;

import lombok.Getter;
import lombok.Setter;

/**
 * What a client sends to create one visit.
 */
@Getter
@Setter
public class VisitRequest {

    private String page;

    private Integer seconds;
}
