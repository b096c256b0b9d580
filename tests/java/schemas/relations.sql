-- Relations that are easy to get wrong. The words with a dollar differ between the engines.
CREATE TABLE region (country CHAR(2) NOT NULL, code VARCHAR(10) NOT NULL, name VARCHAR(40),
    PRIMARY KEY (country, code));
CREATE TABLE region_detail (id $identity, country CHAR(2) NOT NULL, code VARCHAR(10) NOT NULL,
    fact VARCHAR(40), FOREIGN KEY (country, code) REFERENCES region (country, code));
CREATE TABLE badge (id $uuid NOT NULL PRIMARY KEY, api_token VARCHAR(40) NOT NULL UNIQUE);
CREATE TABLE office (id $identity, name VARCHAR(40) NOT NULL, country CHAR(2), code VARCHAR(10),
    head_id BIGINT, CONSTRAINT one_name UNIQUE (name),
    FOREIGN KEY (country, code) REFERENCES region (country, code)$head_key);
CREATE TABLE person (id $identity, email VARCHAR(60) NOT NULL UNIQUE, first_name VARCHAR(30),
    last_name VARCHAR(30), office_id BIGINT, manager_id BIGINT, badge_id $uuid,
    deleted INT NOT NULL DEFAULT 0,
    FOREIGN KEY (office_id) REFERENCES office (id), FOREIGN KEY (manager_id) REFERENCES person (id),
    FOREIGN KEY (badge_id) REFERENCES badge (id));
$add_head_key
CREATE TABLE transfer (id $identity, from_office_id BIGINT NOT NULL, to_office_id $small_key,
    sender VARCHAR(60), FOREIGN KEY (from_office_id) REFERENCES office (id),
    FOREIGN KEY (to_office_id) REFERENCES office (id), FOREIGN KEY (sender) REFERENCES person (email));
CREATE TABLE transfer_step (transfer_id BIGINT NOT NULL, step_no INT NOT NULL, note VARCHAR(40),
    password VARCHAR(40) NOT NULL, PRIMARY KEY (transfer_id, step_no),
    FOREIGN KEY (transfer_id) REFERENCES transfer (id));
CREATE TABLE invoice (id $identity, title VARCHAR(40), version INT NOT NULL DEFAULT 0,
    deleted INT NOT NULL DEFAULT 0);
CREATE TABLE invoice_item (id $identity, invoice_id BIGINT NOT NULL, title VARCHAR(40) NOT NULL,
    scan $blob, version INT NOT NULL DEFAULT 0, deleted INT NOT NULL DEFAULT 0,
    FOREIGN KEY (invoice_id) REFERENCES invoice (id));
CREATE TABLE invoice_item_part (id $identity, item_id BIGINT NOT NULL, title VARCHAR(40) NOT NULL,
    FOREIGN KEY (item_id) REFERENCES invoice_item (id));
CREATE TABLE skill (id $identity, title VARCHAR(40), deleted INT NOT NULL DEFAULT 0);
CREATE TABLE person_skill (person_id BIGINT NOT NULL, skill_id BIGINT NOT NULL,
    deleted INT NOT NULL DEFAULT 0, PRIMARY KEY (person_id, skill_id),
    FOREIGN KEY (person_id) REFERENCES person (id), FOREIGN KEY (skill_id) REFERENCES skill (id));
CREATE TABLE office_badge (id $identity, office_id BIGINT NOT NULL, badge_id $uuid NOT NULL,
    created_at $moment, FOREIGN KEY (office_id) REFERENCES office (id),
    FOREIGN KEY (badge_id) REFERENCES badge (id));
CREATE TABLE invoice_skill (invoice_id BIGINT NOT NULL, skill_id BIGINT NOT NULL,
    FOREIGN KEY (invoice_id) REFERENCES invoice (id), FOREIGN KEY (skill_id) REFERENCES skill (id));
CREATE TABLE menu (id $identity, parent_id BIGINT DEFAULT 0, name VARCHAR(40));
CREATE TABLE document (id $identity, title VARCHAR(40), content $blob, meta $json,
    kind VARCHAR(10) CHECK (kind IN ('a.b', 'it''s', '{x}')), copies INT CHECK (copies IN (1, 2, 5)),
    sign VARCHAR(10) CHECK ($length(sign) >= 3), ratio DECIMAL(4, 2) CHECK (ratio > 0 AND ratio <= 1),
    slug VARCHAR(20), password VARCHAR(20), CONSTRAINT no_space CHECK (slug NOT LIKE '% %'));
CREATE TABLE archive (id $identity, title VARCHAR(40));
CREATE TABLE crate (id $identity, title VARCHAR(40));
CREATE TABLE crate_item (id $identity, crate_id BIGINT NOT NULL, title VARCHAR(40),
    deleted INT NOT NULL DEFAULT 0, FOREIGN KEY (crate_id) REFERENCES crate (id) ON DELETE CASCADE);
CREATE TABLE crate_item_part (id $identity, item_id BIGINT NOT NULL, after_id BIGINT,
    FOREIGN KEY (item_id) REFERENCES crate_item (id),
    FOREIGN KEY (after_id) REFERENCES crate_item_part (id) ON DELETE SET NULL);
CREATE TABLE shelf (id $identity, title VARCHAR(40), meta $json);
CREATE TABLE shelf_item (id $identity, shelf_id BIGINT NOT NULL, title VARCHAR(40),
    deleted INT NOT NULL DEFAULT 0);
CREATE TABLE shelf_line (id $identity, shelf_id BIGINT NOT NULL, title VARCHAR(40));
CREATE TABLE shelf_line_detail (id $identity, line_id BIGINT NOT NULL, title VARCHAR(40));
CREATE TABLE vault (id $identity, title VARCHAR(40));
