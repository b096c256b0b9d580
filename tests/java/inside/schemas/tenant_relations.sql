CREATE TABLE client (id $identity, tenant_id BIGINT NOT NULL, parent_id BIGINT, full_name VARCHAR(20),
                     FOREIGN KEY (parent_id) REFERENCES client (id));
CREATE TABLE mark (id $identity, tenant_id BIGINT NOT NULL, name VARCHAR(20));
CREATE TABLE deal (id $identity, tenant_id BIGINT NOT NULL, client_id BIGINT, title VARCHAR(20),
                   FOREIGN KEY (client_id) REFERENCES client (id));
CREATE TABLE deal_line (id $identity, tenant_id BIGINT NOT NULL, deal_id BIGINT NOT NULL,
                        short_title VARCHAR(5), FOREIGN KEY (deal_id) REFERENCES deal (id));
CREATE TABLE deal_mark (deal_id BIGINT NOT NULL, mark_id BIGINT NOT NULL, tenant_id BIGINT NOT NULL,
                        PRIMARY KEY (deal_id, mark_id), FOREIGN KEY (deal_id) REFERENCES deal (id),
                        FOREIGN KEY (mark_id) REFERENCES mark (id));
INSERT INTO client VALUES (101, 1, NULL, 'ours'), (102, 2, 101, 'theirs');
INSERT INTO mark VALUES (101, 1, 'ours'), (102, 2, 'theirs');
INSERT INTO deal VALUES (101, 1, 102, 'ours'), (102, 2, 102, 'theirs');
INSERT INTO deal_line VALUES (101, 1, 101, 'ours'), (102, 2, 101, 'stray'), (103, 2, 102, 'their');
INSERT INTO deal_mark VALUES (101, 101, 1), (101, 102, 1), (102, 101, 2);
