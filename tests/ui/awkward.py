"""A project whose database has Chinese, very long, bracketed and escape-laden names."""

LONG = "a_table_whose_name_goes_on_and_on_far_beyond_what_any_pane_has_room_for"

AWKWARD = f"""
CREATE TABLE "订单明细" (
    "编号" INTEGER PRIMARY KEY,
    "订单" INTEGER REFERENCES orders (id),
    "收货人的详细地址以及其他需要说明的情况" TEXT
);
INSERT INTO "订单明细" VALUES (1, NULL, '北京市[/]朝阳区' || char(27) || '[31m');
CREATE TABLE "a[/]b [bold]c" (id INTEGER PRIMARY KEY, "[red]x[/red]" TEXT, "esc\x1b[2J" TEXT);
CREATE TABLE {LONG} (
    id INTEGER PRIMARY KEY,
    {LONG}_column VARCHAR(10),
    order_id INTEGER REFERENCES orders (id)
);
CREATE TABLE audit_log (happened_at DATETIME, what TEXT);
CREATE TABLE flyway_schema_history (installed_rank INTEGER PRIMARY KEY);
"""
