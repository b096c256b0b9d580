-- The tables of tests/cases/writes.mysql.sql that are not about MySQL.
CREATE TABLE deal (id serial PRIMARY KEY, tenant_id bigint NOT NULL, title varchar(20));
INSERT INTO deal (tenant_id, title) VALUES (1, 'ours'), (2, 'theirs');
CREATE TABLE flake (id bigint PRIMARY KEY, label varchar(20));
CREATE TABLE notice (id serial PRIMARY KEY, title_text varchar(20) NOT NULL, deleted int);
CREATE TABLE memo (id serial PRIMARY KEY, body varchar(20), create_by varchar(20),
                   create_time timestamp, update_by varchar(20), update_time timestamp);
CREATE TABLE species (id int PRIMARY KEY);
