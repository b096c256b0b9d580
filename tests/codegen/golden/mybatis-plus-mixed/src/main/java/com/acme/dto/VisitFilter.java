package com.acme.dto;

import java.util.List;
import java.util.Set;
import lombok.Getter;
import lombok.Setter;

/**
 * Narrows a list of visits. All conditions that are set must hold; ranges include both ends.
 */
@Getter
@Setter
public class VisitFilter {

    private List<String> pageEquals;

    private List<String> pageContains;

    private Boolean pageIsNull;

    private Set<Integer> seconds;

    private Integer secondsFrom;

    private Integer secondsTo;

    private Boolean secondsIsNull;

    private String q;
}
