package com.acme.support;

import jakarta.persistence.EntityManager;

/**
 * Finds the rows that a request refers to.
 */
public final class References {

    private References() {
    }

    /**
     * Returns null for no id.
     *
     * @throws ConflictException on that field of the request, if there is no such row
     */
    public static <T> T find(EntityManager entityManager, Class<T> type, Object id, String field) {
        T found = id == null ? null : entityManager.find(type, id);
        if (id != null && found == null) {
            throw ConflictException.missing(field);
        }
        return found;
    }
}
