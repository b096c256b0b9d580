-- Relations whose names clash with Java's, the API's and each other's, and keys of unusual types.
CREATE TABLE request (id $identity, name VARCHAR(40));
CREATE TABLE class (id $identity, title VARCHAR(40));
CREATE TABLE label (id $identity, label VARCHAR(40) UNIQUE);
CREATE TABLE entity (id $identity, code VARCHAR(40));
CREATE TABLE tree (id $identity, parent_id BIGINT, children INT, parent VARCHAR(20),
    FOREIGN KEY (parent_id) REFERENCES tree (id));
CREATE TABLE patch (id $identity, request_id BIGINT, class_id BIGINT, label_id BIGINT,
    entity_id BIGINT, entity VARCHAR(20), rows_id BIGINT, result_id BIGINT, key_id BIGINT,
    q VARCHAR(20), note VARCHAR(20), note_is_null INT, label_ids VARCHAR(20),
    FOREIGN KEY (request_id) REFERENCES request (id), FOREIGN KEY (class_id) REFERENCES class (id),
    FOREIGN KEY (label_id) REFERENCES label (id), FOREIGN KEY (entity_id) REFERENCES entity (id),
    FOREIGN KEY (rows_id) REFERENCES tree (id), FOREIGN KEY (result_id) REFERENCES tree (id),
    FOREIGN KEY (key_id) REFERENCES label (id));
CREATE TABLE patch_label (patch_id BIGINT NOT NULL, label_id BIGINT NOT NULL,
    PRIMARY KEY (patch_id, label_id), FOREIGN KEY (patch_id) REFERENCES patch (id),
    FOREIGN KEY (label_id) REFERENCES label (id));
CREATE TABLE patch_old_label (patch_id BIGINT NOT NULL, label_id BIGINT NOT NULL,
    PRIMARY KEY (patch_id, label_id), FOREIGN KEY (patch_id) REFERENCES patch (id),
    FOREIGN KEY (label_id) REFERENCES label (id));
CREATE TABLE member (id $identity, name VARCHAR(40));
CREATE TABLE member_friend (member_id BIGINT NOT NULL, friend_id BIGINT NOT NULL,
    PRIMARY KEY (member_id, friend_id), FOREIGN KEY (member_id) REFERENCES member (id),
    FOREIGN KEY (friend_id) REFERENCES member (id));
CREATE TABLE member_detail (member_id BIGINT NOT NULL PRIMARY KEY, bio VARCHAR(40),
    FOREIGN KEY (member_id) REFERENCES member (id));
CREATE TABLE basket (id $identity);
CREATE TABLE basket_line (id $identity, basket_id BIGINT NOT NULL,
    FOREIGN KEY (basket_id) REFERENCES basket (id));
CREATE TABLE workday (held DATE NOT NULL PRIMARY KEY);
CREATE TABLE rate (percent DECIMAL(5, 2) NOT NULL PRIMARY KEY, name VARCHAR(20));
CREATE TABLE workday_entry (held DATE NOT NULL, slot INT NOT NULL, percent DECIMAL(5, 2),
    PRIMARY KEY (held, slot), FOREIGN KEY (held) REFERENCES workday (held),
    FOREIGN KEY (percent) REFERENCES rate (percent));
CREATE TABLE workday_rate (held DATE NOT NULL, percent DECIMAL(5, 2) NOT NULL,
    PRIMARY KEY (held, percent), FOREIGN KEY (held) REFERENCES workday (held),
    FOREIGN KEY (percent) REFERENCES rate (percent));
CREATE TABLE batch (code VARCHAR(20) NOT NULL PRIMARY KEY, above VARCHAR(20),
    FOREIGN KEY (above) REFERENCES batch (code));
CREATE VIEW member_view AS SELECT id AS member_id, name FROM member;
