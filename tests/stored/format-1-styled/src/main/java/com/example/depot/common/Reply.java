package com.example.depot.common;

/** The body of every response. */
public record Reply<T>(int code, String message, T data) {

    public static <T> Reply<T> ok(T data) {
        return new Reply<>(0, "ok", data);
    }

    public static <T> Reply<T> fail(int code, String message) {
        return new Reply<>(code, message, null);
    }
}
