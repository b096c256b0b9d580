-- Each marks a deleted row in its own way.
CREATE TABLE brand (id $identity, label VARCHAR(20), delete_status INT DEFAULT 0);
CREATE TABLE worker (id $identity, label VARCHAR(20), deleted_flag BOOLEAN DEFAULT FALSE NOT NULL);
CREATE TABLE stock (id $identity, label VARCHAR(20), version INT DEFAULT 0 NOT NULL);
