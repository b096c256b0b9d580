CREATE TABLE sys_user (
    id INTEGER PRIMARY KEY,
    user_name VARCHAR(40) NOT NULL UNIQUE,
    email VARCHAR(120),
    password_hash VARCHAR(100) NOT NULL,
    enabled BOOLEAN NOT NULL DEFAULT 1,
    created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE sys_role (
    id INTEGER PRIMARY KEY,
    role_code VARCHAR(30) NOT NULL UNIQUE,
    description VARCHAR(200)
);

CREATE TABLE sys_user_role (
    user_id INTEGER NOT NULL REFERENCES sys_user (id),
    role_id INTEGER NOT NULL REFERENCES sys_role (id),
    granted_on DATE,
    PRIMARY KEY (user_id, role_id)
);

CREATE TABLE category (
    code VARCHAR(12) NOT NULL PRIMARY KEY,
    name VARCHAR(60) NOT NULL,
    parent_code VARCHAR(12) REFERENCES category (code)
);

CREATE TABLE product (
    id INTEGER PRIMARY KEY,
    category_code VARCHAR(12) NOT NULL REFERENCES category (code),
    name VARCHAR(80) NOT NULL,
    price DECIMAL(10, 2) NOT NULL CHECK (price >= 0),
    stock INT NOT NULL DEFAULT 0
);

CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES sys_user (id),
    status VARCHAR(12) NOT NULL DEFAULT 'new',
    note TEXT,
    placed_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX orders_by_user ON orders (user_id);

CREATE TABLE order_item (
    order_id INTEGER NOT NULL REFERENCES orders (id),
    line_no INT NOT NULL,
    product_id INTEGER NOT NULL REFERENCES product (id),
    quantity INT NOT NULL CHECK (quantity > 0),
    PRIMARY KEY (order_id, line_no)
);

CREATE VIEW low_stock AS SELECT id, name, stock FROM product WHERE stock < 10;

INSERT INTO sys_user (user_name, email, password_hash, created_at) VALUES
    ('admin', 'admin@example.com', 'not-a-real-hash', '2026-01-05 09:00:00'),
    ('clerk', 'clerk@example.com', 'not-a-real-hash', '2026-02-11 14:30:00'),
    ('buyer', NULL, 'not-a-real-hash', '2026-03-20 18:45:00');
INSERT INTO sys_role (role_code, description) VALUES
    ('ADMIN', 'Manages users and roles'), ('STAFF', 'Handles orders'), ('CUSTOMER', 'Places orders');
INSERT INTO sys_user_role VALUES
    (1, 1, '2026-01-05'), (1, 2, '2026-01-05'), (2, 2, '2026-02-11'), (3, 3, '2026-03-20');
INSERT INTO category VALUES
    ('tea', 'Tea', NULL), ('green', 'Green tea', 'tea'), ('ware', 'Pots and cups', NULL);
INSERT INTO product (category_code, name, price, stock) VALUES
    ('green', 'Longjing 龙井, 100 g', 18.50, 40), ('tea', 'Assam, 250 g', 9.90, 6),
    ('ware', 'Glass teapot', 24.00, 12), ('ware', 'Stoneware cup', 7.25, 3);
INSERT INTO orders (user_id, status, note, placed_at) VALUES
    (3, 'shipped', NULL, '2026-04-02 10:15:00'), (3, 'new', 'Gift wrap', '2026-04-18 16:40:00');
INSERT INTO order_item VALUES (1, 1, 1, 2), (1, 2, 3, 1), (2, 1, 4, 4);
