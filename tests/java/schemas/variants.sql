-- For variants.toml. Each engine gets its own words for $identity and $moment.
CREATE TABLE memo (id $identity, title VARCHAR(30) NOT NULL UNIQUE, deleted_at $moment, revision BIGINT);
