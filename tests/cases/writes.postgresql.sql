-- Writes whose outcome the database decides. tests/java/inside calls each table.
-- "Right" holds with the suggestions accepted, and for a correction without.

-- Right: a POST with only a label gets 201 and the key that the trigger made.
CREATE SEQUENCE parcel_no;
CREATE TABLE parcel (id bigint PRIMARY KEY, label text);
CREATE FUNCTION parcel_id() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.id := nextval('parcel_no'); RETURN NEW; END$$;
CREATE TRIGGER parcel_id BEFORE INSERT ON parcel FOR EACH ROW EXECUTE FUNCTION parcel_id();

-- As a role that does not own the table. Right: a POST for another owner gets 403, and a PUT or DELETE
-- of row 100 gets 403 or 404.
CREATE TABLE diary (id serial PRIMARY KEY, owner text NOT NULL, body text);
ALTER TABLE diary ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON diary FOR SELECT USING (true);
CREATE POLICY inserts ON diary FOR INSERT WITH CHECK (owner = current_user);
CREATE POLICY updates ON diary FOR UPDATE USING (owner = current_user);
CREATE POLICY deletes ON diary FOR DELETE USING (owner = current_user);
INSERT INTO diary VALUES (100, 'other', 'theirs');

-- Right: 201, or a warning when the code is generated.
CREATE TABLE sample (id serial PRIMARY KEY, val int);
CREATE TABLE sample_a () INHERITS (sample);
CREATE FUNCTION sample_route() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN INSERT INTO sample_a VALUES (NEW.*); RETURN NULL; END$$;
CREATE TRIGGER sample_route BEFORE INSERT ON sample FOR EACH ROW EXECUTE FUNCTION sample_route();

-- Right: what a GET returns can be sent back in a PUT.
CREATE TABLE lease (id int PRIMARY KEY, note text, day date DEFAULT '-infinity');
INSERT INTO lease (id) VALUES (1);

-- Right: the path 'a..c' gets 400, and the manual says that these types are writable.
CREATE EXTENSION ltree;
CREATE TABLE topic (id serial PRIMARY KEY, path ltree NOT NULL);

-- Right: hmac_key and api_keys.value are secrets; sort_key is not.
CREATE TABLE partner (id serial PRIMARY KEY, hmac_key text, sort_key text);
CREATE TABLE api_keys (id serial PRIMARY KEY, name text, value text);
