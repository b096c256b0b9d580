CREATE TABLE deal_line (deal_no INT NOT NULL, line_no INT NOT NULL, tenant_id BIGINT NOT NULL,
                        title VARCHAR(20), PRIMARY KEY (deal_no, line_no));
INSERT INTO deal_line VALUES (1, 1, 1, 'ours'), (2, 1, 2, 'theirs');
