package com.acme.dto;

import lombok.Getter;
import lombok.Setter;

/**
 * Narrows a list of visits. All conditions that are set must hold; ranges include both ends.
 */
@Getter
@Setter
public class VisitFilter {

    private String pageEquals;

    private String pageContains;

    private Integer seconds;

    private Integer secondsFrom;

    private Integer secondsTo;
}
