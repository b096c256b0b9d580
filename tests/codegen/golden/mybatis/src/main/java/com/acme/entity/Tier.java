package com.acme.entity;

import com.acme.support.LabeledEnum;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * The values of the database's type tier.
 */
public enum Tier implements LabeledEnum {
    BASIC("basic"),
    GOLD_PLUS("gold-plus");

    private final String label;

    Tier(String label) {
        this.label = label;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Tier of(String label) {
        return LabeledEnum.of(Tier.class, label);
    }

    @JsonValue
    @Override
    public String getLabel() {
        return label;
    }
}
