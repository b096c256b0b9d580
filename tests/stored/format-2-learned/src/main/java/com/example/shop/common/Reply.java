package com.example.shop.common;

public class Reply<T> {
    public T data;

    public static <T> Reply<T> ok(T data) {
        Reply<T> reply = new Reply<>();
        reply.data = data;
        return reply;
    }
}
