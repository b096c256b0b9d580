package com.acme.support;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * Keeps times and UUIDs as the text that SQLite's own functions and other clients read. The driver would store numbers.
 */
public final class SqlText {

    private static final DateTimeFormatter DATE_TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter();

    /** A date, with or without a time and an offset. */
    private static final DateTimeFormatter ANY_MOMENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("['T'][ ]")
            .appendOptional(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter();

    /** As seconds, this would be past the year 5000. */
    private static final long MIN_EPOCH_MILLIS = 100_000_000_000L;

    private static final Map<Class<?>, Function<String, ?>> PARSERS = new HashMap<>();

    static {
        PARSERS.put(String.class, text -> text);
        PARSERS.put(UUID.class, UUID::fromString);
        PARSERS.put(LocalTime.class, LocalTime::parse);
        PARSERS.put(OffsetTime.class, OffsetTime::parse);
        PARSERS.put(LocalDate.class, text -> moment(text).toLocalDate());
        PARSERS.put(LocalDateTime.class, text -> moment(text).toLocalDateTime());
        PARSERS.put(OffsetDateTime.class, SqlText::moment);
        PARSERS.put(Instant.class, text -> moment(text).toInstant());
        PARSERS.put(Date.class, text -> Date.from(moment(text).toInstant()));
    }

    private SqlText() {
    }

    public static void write(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setString(index, value == null ? null : format(value));
    }

    public static <T> T read(ResultSet row, int column, Class<T> type) throws SQLException {
        String text = row.getString(column);
        // Imports from CSV leave empty text where there is no value.
        if (text == null || (text.isEmpty() && type != String.class)) {
            return null;
        }
        return type.cast(PARSERS.get(type).apply(text));
    }

    private static String format(Object value) {
        if (value instanceof Date) {
            return format(((Date) value).toInstant());
        }
        if (value instanceof OffsetDateTime) {
            return format(((OffsetDateTime) value).toInstant());
        }
        if (value instanceof Instant) {
            return format(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime) {
            return DATE_TIME.format((LocalDateTime) value);
        }
        if (value instanceof OffsetTime) {
            return DateTimeFormatter.ISO_OFFSET_TIME.format((OffsetTime) value);
        }
        if (value instanceof LocalTime) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
        }
        return value.toString();
    }

    /** Other clients also store seconds or milliseconds since 1970. */
    private static OffsetDateTime moment(String text) {
        if (!text.matches("-?\\d+")) {
            return OffsetDateTime.parse(text, ANY_MOMENT);
        }
        long number = Long.parseLong(text);
        long millis = Math.abs(number) < MIN_EPOCH_MILLIS ? number * 1000 : number;
        return Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC);
    }
}
