CREATE TABLE era (id int PRIMARY KEY, note text, ends date DEFAULT 'infinity',
                  since timestamp DEFAULT '-infinity', until timestamp DEFAULT 'infinity',
                  opened timestamptz DEFAULT '-infinity', closed timestamptz DEFAULT 'infinity');
INSERT INTO era (id) VALUES (1);

-- A trigger drops each change without an error.
CREATE TABLE relic (id int PRIMARY KEY, label text);
INSERT INTO relic VALUES (1, 'kept');
CREATE FUNCTION drop_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER relic_stays BEFORE INSERT OR UPDATE OR DELETE ON relic FOR EACH ROW EXECUTE FUNCTION drop_change();

CREATE TABLE statute (id int PRIMARY KEY, label text);
INSERT INTO statute VALUES (1, 'kept');

-- The application logs in as clerk, who owns nothing and may only read statute.
DO 'BEGIN CREATE ROLE clerk LOGIN PASSWORD ''$password''; EXCEPTION WHEN duplicate_object THEN NULL; END';
GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk;
GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO clerk;
REVOKE INSERT, UPDATE, DELETE ON statute FROM clerk;
