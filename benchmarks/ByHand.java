package com.acme.app;

import com.acme.app.dto.OrderLineResponse;
import com.acme.app.support.PageResult;
import com.acme.app.support.RowReference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The JSON of /api/order-lines by JDBC: with a join, and with one statement for each table. */
@RestController
public class ByHand {

    private static final String COLUMNS = "l.id, order_id, line_no, product_id, quantity, unit_price, line_total";
    private static final String PLAIN = "SELECT " + COLUMNS + ", NULL, NULL FROM order_lines l ";
    private static final String JOINED = "SELECT " + COLUMNS + ", o.order_number, p.name FROM order_lines l"
            + " JOIN orders o ON o.id = order_id JOIN products p ON p.id = product_id ";
    private static final String PAGE = "ORDER BY l.id LIMIT 20 OFFSET 0";

    private final JdbcTemplate jdbc;

    public ByHand(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @GetMapping("/joined/order-lines/{id}")
    public OrderLineResponse one(@PathVariable("id") long id) {
        return jdbc.queryForObject(JOINED + "WHERE l.id = ?", ByHand::line, id);
    }

    @GetMapping("/joined/order-lines")
    public PageResult<OrderLineResponse> page() {
        return counted(jdbc.query(JOINED + PAGE, ByHand::line));
    }

    @GetMapping("/apart/order-lines/{id}")
    @Transactional(readOnly = true)
    public OrderLineResponse oneApart(@PathVariable("id") long id) {
        return labeled(jdbc.query(PLAIN + "WHERE l.id = ?", ByHand::line, id)).get(0);
    }

    @GetMapping("/apart/order-lines")
    @Transactional(readOnly = true)
    public PageResult<OrderLineResponse> pageApart() {
        return counted(labeled(jdbc.query(PLAIN + PAGE, ByHand::line)));
    }

    private PageResult<OrderLineResponse> counted(List<OrderLineResponse> rows) {
        long total = jdbc.queryForObject("SELECT COUNT(*) FROM order_lines", Long.class);
        return new PageResult<>(rows, 0, 20, total, (total + 19) / 20);
    }

    private List<OrderLineResponse> labeled(List<OrderLineResponse> rows) {
        var orders = labels("order_number FROM orders", rows, OrderLineResponse::orderId);
        var products = labels("name FROM products", rows, OrderLineResponse::productId);
        return rows.stream()
                .map(row -> new OrderLineResponse(row.id(), row.orderId(), row.lineNo(), row.productId(), row.quantity(),
                        row.unitPrice(), row.lineTotal(), orders.get(row.orderId()), products.get(row.productId())))
                .toList();
    }

    private Map<Long, RowReference<Long>> labels(String from, List<OrderLineResponse> rows, Function<OrderLineResponse, Long> key) {
        Object[] ids = rows.stream().map(key).distinct().toArray();
        String marks = String.join(", ", Collections.nCopies(ids.length, "?"));
        Map<Long, RowReference<Long>> found = new HashMap<>();
        jdbc.query("SELECT id, " + from + " WHERE id IN (" + marks + ")", row -> {
            found.put(row.getLong(1), new RowReference<>(row.getLong(1), row.getString(2)));
        }, ids);
        return found;
    }

    private static OrderLineResponse line(ResultSet row, int number) throws SQLException {
        return new OrderLineResponse(row.getLong(1), row.getLong(2), row.getInt(3), row.getLong(4), row.getInt(5),
                row.getBigDecimal(6), row.getBigDecimal(7),
                new RowReference<>(row.getLong(2), row.getString(8)), new RowReference<>(row.getLong(4), row.getString(9)));
    }
}
