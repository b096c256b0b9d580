-- Writes that the project around the code has a say in. tests/java/inside calls each table.
-- "Right" holds with the suggestions accepted, and for a correction without.

-- In a MyBatis-Plus project whose TenantLineHandler gives tenant 1, and whose ignoreTable is
-- !name.equals("deal"). Right: only row 1 is listed, DELETE of row 2 gets 404, and a POST is stored for
-- tenant 1 whatever it sends.
CREATE TABLE deal (id INT AUTO_INCREMENT PRIMARY KEY, tenant_id BIGINT NOT NULL, title VARCHAR(20));
INSERT INTO deal VALUES (1, 1, 'ours'), (2, 2, 'theirs');

-- With mybatis-plus.global-config.db-config.id-type: assign_id. Right: a POST without an id gets 201.
CREATE TABLE flake (id BIGINT PRIMARY KEY, label VARCHAR(20));

-- With logic-delete-field: deleted. Right: no request has the column, and POST gets 201.
-- With Jackson's SNAKE_CASE. Right: title_text is the name in bodies, filters, sort and errors.
CREATE TABLE notice (id INT AUTO_INCREMENT PRIMARY KEY, title_text VARCHAR(20) NOT NULL, deleted INT);

-- With a MetaObjectHandler, or with nothing. Right: the server sets these, a PUT keeps the first two and
-- moves the last two, and no client can set any.
CREATE TABLE memo (id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(20), create_by VARCHAR(20),
                   create_time DATETIME, update_by VARCHAR(20), update_time DATETIME);

-- Right: the override type = "UUID" works, and a key of the wrong length gets 400.
CREATE TABLE device (id BINARY(16) PRIMARY KEY, label VARCHAR(20));

-- Right: no POST, since a required column is left out, and the warning says so.
CREATE TABLE kiosk (id INT AUTO_INCREMENT PRIMARY KEY, spot POINT NOT NULL);

-- Right: the class is Species.
CREATE TABLE species (id INT PRIMARY KEY);
