package com.acme.support;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;

/**
 * Writes and reads as text what would not be bound faithfully otherwise: enums, UUIDs and local times.
 */
public final class SqlText {

    private SqlText() {
    }

    public static void write(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setString(index, value == null ? null : format(value));
    }

    public static <T> T read(ResultSet row, int column, Class<T> type) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        if (type.isEnum()) {
            return LabeledEnum.of(type, text);
        }
        if (type == LocalTime.class || type == LocalDateTime.class) {
            return row.getObject(column, type);
        }
        return type.cast(type == UUID.class ? UUID.fromString(text) : text);
    }

    private static String format(Object value) {
        if (value instanceof LocalDateTime) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value);
        }
        if (value instanceof LocalTime) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
        }
        return value instanceof LabeledEnum ? ((LabeledEnum) value).getLabel() : value.toString();
    }
}
