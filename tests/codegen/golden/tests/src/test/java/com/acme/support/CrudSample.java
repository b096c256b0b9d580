package com.acme.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.test.web.servlet.MvcResult;
import org.springframework.test.web.servlet.ResultMatcher;

/**
 * The values that a test sends for one row, and expects to get back.
 */
public final class CrudSample {

    private final String path;
    private final String table;
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final Map<String, Object> changes = new LinkedHashMap<>();
    private final Map<String, String> columns = new LinkedHashMap<>();
    private final Set<String> unchecked = new HashSet<>();
    private final Set<String> unlisted = new HashSet<>();
    private String last;
    private Map<String, Object> response = Collections.emptyMap();
    private String location;

    CrudSample(String path, String table) {
        this.path = path;
        this.table = table;
    }

    public CrudSample with(String property, Object value) {
        values.put(property, value);
        changes.remove(property);
        last = property;
        return this;
    }

    /** The second value is for {@link #changed}. */
    public CrudSample with(String property, Object value, Object change) {
        with(property, value).changes.put(property, change);
        return this;
    }

    public CrudSample withEach(String property, Supplier<Object> values) {
        return with(property, values.get(), values.get());
    }

    /** For a value that does not come back as it was sent, such as a password. */
    public CrudSample withUnchecked(String property, Object value) {
        unchecked.add(property);
        return with(property, value);
    }

    public CrudSample withUnchecked(String property, Object value, Object change) {
        unchecked.add(property);
        return with(property, value, change);
    }

    /** For a list of children or links. */
    public CrudSample withOne(String property, Object element) {
        return withUnchecked(property, Collections.singletonList(element));
    }

    /** Names the column that is to hold the last value. */
    public CrudSample in(String column) {
        columns.put(column, last);
        return this;
    }

    /** Says that lists leave out the last value. */
    public CrudSample unlisted() {
        unlisted.add(last);
        return this;
    }

    /** The same row, as an update is to leave it. */
    public CrudSample changed() {
        CrudSample changed = new CrudSample(path, table);
        changed.values.putAll(values);
        changed.values.putAll(changes);
        changed.columns.putAll(columns);
        changed.unchecked.addAll(unchecked);
        return changed;
    }

    /** As the server has answered, or else as it was sent. */
    public Object get(String property) {
        return response.getOrDefault(property, values.get(property));
    }

    public URI location() {
        return URI.create(location);
    }

    public Map<String, Object> body() {
        return Collections.unmodifiableMap(values);
    }

    public ResultMatcher isAt(String jsonPath) {
        return result -> assertSame(read(result, jsonPath), Collections.emptySet());
    }

    public ResultMatcher isListedAt(String jsonPath) {
        return result -> assertSame(read(result, jsonPath), unlisted);
    }

    public static ResultMatcher valueAt(String jsonPath, Object value) {
        return result -> assertThat(plain(read(result, jsonPath))).as(jsonPath).isEqualTo(plain(value));
    }

    String path() {
        return path;
    }

    String table() {
        return table;
    }

    String json() {
        return Configuration.defaultConfiguration().jsonProvider().toJson(values);
    }

    Map<String, Object> byColumn() {
        Map<String, Object> stored = new LinkedHashMap<>();
        columns.forEach((column, property) -> stored.put(column, values.get(property)));
        return stored;
    }

    void created(MvcResult result) {
        response = read(result, "$");
        location = result.getResponse().getHeader("Location");
    }

    private void assertSame(Map<String, Object> row, Set<String> absent) {
        values.forEach((property, value) -> {
            if (!unchecked.contains(property) && !absent.contains(property)) {
                assertThat(plain(row.get(property))).as(property).isEqualTo(plain(value));
            }
        });
    }

    private static <T> T read(MvcResult result, String jsonPath) {
        return JsonPath.read(
                new String(result.getResponse().getContentAsByteArray(), StandardCharsets.UTF_8), jsonPath);
    }

    /** A number may come back in quotes or with more zeros, and a text with padding. */
    private static Object plain(Object value) {
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        if (value instanceof List) {
            return ((List<?>) value).stream().map(CrudSample::plain).collect(Collectors.toList());
        }
        return value instanceof String ? ((String) value).trim() : value;
    }
}
