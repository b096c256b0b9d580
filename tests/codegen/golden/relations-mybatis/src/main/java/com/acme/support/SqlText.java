package com.acme.support;

import java.lang.reflect.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * Writes values as text of no stated type, which PostgreSQL then reads as the column's own: JSON, an enum, an array.
 */
public final class SqlText {

    /** What the driver reads PostgreSQL's infinities as. */
    private static final List<Object> EARLIEST = Arrays.asList(LocalDate.MIN, LocalDateTime.MIN, OffsetDateTime.MIN);
    private static final List<Object> LATEST = Arrays.asList(LocalDate.MAX, LocalDateTime.MAX, OffsetDateTime.MAX);

    private SqlText() {
    }

    public static void write(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, value == null ? null : format(value), Types.OTHER);
    }

    public static <T> T read(ResultSet row, int column, Class<T> type) throws SQLException {
        String text = row.getString(column);
        if (text == null || type == String.class) {
            return type.cast(text);
        }
        if (type.isArray()) {
            return type.cast(readArray(row.getArray(column), type.getComponentType()));
        }
        return type == UUID.class ? type.cast(UUID.fromString(text)) : row.getObject(column, type);
    }

    private static Object[] readArray(java.sql.Array array, Class<?> elementType) throws SQLException {
        List<Object> elements = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            while (rows.next()) {
                // The first column is the element's position.
                elements.add(read(rows, 2, elementType));
            }
        }
        return elements.toArray((Object[]) Array.newInstance(elementType, 0));
    }

    private static String format(Object value) {
        if (value instanceof Object[]) {
            StringJoiner literal = new StringJoiner(",", "{", "}");
            for (Object element : (Object[]) value) {
                literal.add(element == null ? "NULL" : '"' + format(element).replaceAll("[\"\\\\]", "\\\\$0") + '"');
            }
            return literal.toString();
        }
        if (EARLIEST.contains(value) || LATEST.contains(value)) {
            return EARLIEST.contains(value) ? "-infinity" : "infinity";
        }
        if (value instanceof Boolean) {
            return (Boolean) value ? "1" : "0";
        }
        return value.toString();
    }
}
