package com.acme.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.ResultActions;
import org.springframework.test.web.servlet.request.MockHttpServletRequestBuilder;
import org.springframework.test.web.servlet.request.RequestPostProcessor;
import org.springframework.transaction.annotation.Transactional;

/**
 * Sends requests to the application, on its own database. Each test is one transaction, which is rolled back.
 */
@SpringBootTest
@AutoConfigureMockMvc
@Transactional
public abstract class CrudApiTest {

    private final Map<String, Long> lastNumbers = new HashMap<>();

    @Autowired
    private MockMvc mvc;

    @Autowired
    private JdbcTemplate jdbc;

    @Autowired
    private List<SqlSession> sessions;

    /** Who sends the requests. Give them what the application asks of a caller. */
    protected RequestPostProcessor caller() {
        return request -> request;
    }

    protected ResultActions send(MockHttpServletRequestBuilder request) throws Exception {
        return sendAs(caller(), request);
    }

    protected ResultActions send(MockHttpServletRequestBuilder request, CrudSample body) throws Exception {
        return send(withBody(request, body));
    }

    protected ResultActions sendAs(
            RequestPostProcessor caller, MockHttpServletRequestBuilder request) throws Exception {
        ResultActions answer = mvc.perform(request.with(caller));
        // The next request must read from the database, as it would in a transaction of its own.
        sessions.forEach(SqlSession::clearCache);
        return answer;
    }

    public CrudSample row(String path, String table) {
        return new CrudSample(path, table);
    }

    public CrudSample create(CrudSample row) throws Exception {
        row.created(send(post(row.path()), row).andExpect(status().isCreated()).andExpect(row.isAt("$")).andReturn());
        return row;
    }

    /** Two columns that are swapped in both directions look right to a client. */
    protected void assertStored(CrudSample row) {
        Map<String, Object> values = row.byColumn();
        String conditions = values.keySet()
                .stream()
                .map(column -> " AND " + column + " = ?")
                .collect(Collectors.joining());
        String sql = "SELECT COUNT(*) FROM " + row.table() + " WHERE 1 = 1" + conditions;
        assertThat(jdbc.queryForObject(sql, Long.class, values.values().toArray()))
                .as("rows of %s with %s", row.table(), values)
                .isPositive();
    }

    /** The pattern with 1 in it, the next time with 2, and so on. */
    public String numbered(String pattern) {
        return String.format(Locale.ROOT, pattern, lastNumbers.merge(pattern, 1L, Long::sum));
    }

    public String unusedText(String table, String column, String pattern) {
        String sql = "SELECT COUNT(*) FROM " + table + " WHERE " + column + " = ?";
        String text;
        do {
            text = numbered(pattern);
        } while (jdbc.queryForObject(sql, Long.class, text) > 0);
        return text;
    }

    public long unusedNumber(String table, String column, long least) {
        Long highest = jdbc.queryForObject("SELECT MAX(" + column + ") FROM " + table, Long.class);
        long free = highest == null ? least : Math.max(highest + 1, least);
        return lastNumbers.merge(table + "." + column, free, (last, next) -> Math.max(last + 1, next));
    }

    /** Skips the test if all are taken. */
    public String unusedLabel(String table, String column, String... labels) {
        List<String> free = new ArrayList<>(Arrays.asList(labels));
        free.removeAll(jdbc.queryForList("SELECT DISTINCT " + column + " FROM " + table, String.class));
        assumeFalse(free.isEmpty(), table + " has a row for each " + column);
        return free.get(0);
    }

    public String randomBytes(int count) {
        byte[] bytes = new byte[count];
        ThreadLocalRandom.current().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** The values of the row that the query finds. Skips the test if there is none. */
    public List<Object> storedRow(String sql) {
        List<Map<String, Object>> rows = jdbc.queryForList(sql);
        assumeFalse(rows.isEmpty(), "The test needs a row for: " + sql);
        return rows.get(0).values().stream()
                .map(value -> value instanceof Number ? value : value.toString())
                .collect(Collectors.toList());
    }

    private static MockHttpServletRequestBuilder withBody(MockHttpServletRequestBuilder request, CrudSample body) {
        return request.contentType(MediaType.APPLICATION_JSON).content(body.json());
    }
}
