package com.acme.support;

/**
 * An enum that is stored and sent by the database's label, which need not be a legal Java name.
 */
public interface LabeledEnum {

    String getLabel();

    /**
     * Returns the constant of a labeled enum that has this label.
     *
     * @throws IllegalArgumentException if none has
     */
    static <T> T of(Class<T> type, String label) {
        for (T constant : type.getEnumConstants()) {
            if (((LabeledEnum) constant).getLabel().equals(label)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(type.getSimpleName() + " has no label '" + label + "'");
    }
}
