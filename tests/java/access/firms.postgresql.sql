-- The tenant and the owner are UUIDs, and keys of rows that must exist.
CREATE TABLE firm (id UUID PRIMARY KEY DEFAULT gen_random_uuid(), name TEXT NOT NULL);
CREATE TABLE users (id UUID PRIMARY KEY, tenant_id UUID NOT NULL REFERENCES firm, name TEXT);
CREATE TABLE memo (id SERIAL PRIMARY KEY, user_id UUID NOT NULL REFERENCES users, body TEXT);
CREATE TABLE notice (id SERIAL PRIMARY KEY, memo_id INT REFERENCES memo, body TEXT);
