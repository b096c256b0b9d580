ALTER TABLE formatted ADD four INT;
