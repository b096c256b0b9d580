package org.campuskit;

public record Outcome<T>(boolean good, String reason, T value) {

    public static <T> Outcome<T> of(T value) {
        return new Outcome<>(true, null, value);
    }

    public static Outcome<Void> done() {
        return of(null);
    }

    public static Outcome<Void> refused(String reason) {
        return new Outcome<>(false, reason, null);
    }
}
