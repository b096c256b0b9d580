-- owned.toml says who sets each column.
CREATE TABLE entry (id $identity, body VARCHAR(20), made_at $moment NOT NULL, made_by VARCHAR(20) NOT NULL,
                    touched_at $moment, touched_by VARCHAR(20), trace VARCHAR(36), serial_no BIGINT,
                    origin VARCHAR(20), beat BIGINT, shelf INT DEFAULT 7 NOT NULL);
CREATE TABLE crystal (id BIGINT PRIMARY KEY, label VARCHAR(20));
CREATE TABLE badge (id $uuid PRIMARY KEY, label VARCHAR(20));
