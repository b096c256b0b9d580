package com.acme.dto;

import lombok.Getter;
import lombok.Setter;

/**
 * What a client sees of one visit.
 */
@Getter
@Setter
public class VisitResponse {

    private String page;

    private Integer seconds;
}
