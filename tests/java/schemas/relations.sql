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
-- What the code must never lose. test_losses.py has a test for each.
CREATE TABLE bill (id $identity, title VARCHAR(40), total INT NOT NULL DEFAULT 0, scan $blob,
    issued_at $moment, weight FLOAT, version INT NOT NULL DEFAULT 0,
    created_at $moment NOT NULL DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE bill_line (id $identity, bill_id BIGINT NOT NULL, position INT NOT NULL CHECK (position > 0),
    amount INT NOT NULL, code VARCHAR(10), version INT NOT NULL DEFAULT 0, UNIQUE (bill_id, position),
    UNIQUE (code), FOREIGN KEY (bill_id) REFERENCES bill (id));
CREATE TABLE message (id BIGINT NOT NULL PRIMARY KEY, body VARCHAR(40));
CREATE TABLE flake (id BIGINT NOT NULL PRIMARY KEY, body VARCHAR(40));
CREATE TABLE flake_note (id $identity, flake_id BIGINT, FOREIGN KEY (flake_id) REFERENCES flake (id));
CREATE TABLE colour (id $identity, name VARCHAR(20) NOT NULL, deleted BIGINT NOT NULL DEFAULT 0,
    UNIQUE (name, deleted));
CREATE TABLE shade (code VARCHAR(20) NOT NULL PRIMARY KEY, name VARCHAR(20) NOT NULL,
    deleted BIGINT NOT NULL DEFAULT 0, UNIQUE (name, deleted));
CREATE TABLE tint (id $identity, name VARCHAR(20) NOT NULL, deleted SMALLINT NOT NULL DEFAULT 0,
    UNIQUE (name, deleted));
CREATE TABLE plan (id $identity, first_id BIGINT$first_key);
CREATE TABLE plan_item (id $identity, plan_id BIGINT NOT NULL, after_id BIGINT, name VARCHAR(20),
    FOREIGN KEY (plan_id) REFERENCES plan (id), FOREIGN KEY (after_id) REFERENCES plan_item (id));
$add_first_key
CREATE TABLE route (id $identity, start_code VARCHAR(10)$start_key);
CREATE TABLE route_part (code VARCHAR(10) NOT NULL PRIMARY KEY, route_id BIGINT NOT NULL,
    next_code VARCHAR(10), FOREIGN KEY (route_id) REFERENCES route (id),
    FOREIGN KEY (next_code) REFERENCES route_part (code));
$add_start_key
$blind_setup
CREATE TABLE glossary (id $identity, title VARCHAR(40));
CREATE TABLE glossary_entry (glossary_id BIGINT NOT NULL, term $exact NOT NULL, meaning VARCHAR(40),
    PRIMARY KEY (glossary_id, term), FOREIGN KEY (glossary_id) REFERENCES glossary (id));
CREATE TABLE glossary_item (glossary_id BIGINT NOT NULL, term $blind NOT NULL, pin VARCHAR(40),
    PRIMARY KEY (glossary_id, term), FOREIGN KEY (glossary_id) REFERENCES glossary (id));
CREATE TABLE country (code $blind NOT NULL PRIMARY KEY, name VARCHAR(40));
CREATE TABLE town (id $identity, country_code $blind, region_id BIGINT,
    state VARCHAR(10) CHECK (state IN ('open', 'shut')), FOREIGN KEY (region_id) REFERENCES archive (id),
    FOREIGN KEY (country_code) REFERENCES country (code));
