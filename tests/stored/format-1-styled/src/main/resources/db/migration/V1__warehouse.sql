CREATE TABLE warehouse (
    id INTEGER PRIMARY KEY,
    name VARCHAR(80) NOT NULL
);

INSERT INTO warehouse (name) VALUES ('North'), ('South');
