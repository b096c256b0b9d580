package com.acme.entity;

import com.acme.support.LabeledEnum;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * The values of the column tier of customer.
 */
public enum CustomerTier implements LabeledEnum {
    BASIC("basic"),
    GOLD_PLUS("gold-plus");

    private final String label;

    CustomerTier(String label) {
        this.label = label;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static CustomerTier of(String label) {
        return LabeledEnum.of(CustomerTier.class, label);
    }

    @JsonValue
    @Override
    public String getLabel() {
        return label;
    }
}
