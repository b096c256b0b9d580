-- For conventions.toml. Each engine gets its own words for $identity and $moment.
CREATE TABLE sys_user (id $identity, login VARCHAR(30) NOT NULL, password VARCHAR(60),
  created_by VARCHAR(30), deleted INT NOT NULL DEFAULT 0, version INT NOT NULL DEFAULT 0);
CREATE TABLE sys_user_role (user_id BIGINT, role_no INT, note VARCHAR(30),
  deleted INT NOT NULL DEFAULT 0, version INT NOT NULL DEFAULT 0, PRIMARY KEY (user_id, role_no));
CREATE TABLE t_item (id $identity, name VARCHAR(30), weight BIGINT, created_by VARCHAR(30));

CREATE TABLE post (id BIGINT PRIMARY KEY, parent_id BIGINT, FOREIGN KEY (parent_id) REFERENCES post (id));
CREATE TABLE plot (id INT PRIMARY KEY, x_axis INT, e_mail VARCHAR(80));
CREATE TABLE lamp (id INT PRIMARY KEY, mode $switch);

CREATE TABLE gadget (id INT PRIMARY KEY, nm VARCHAR(30), legacy_code VARCHAR(30) DEFAULT 'old',
  origin VARCHAR(30) DEFAULT 'factory', pin VARCHAR(30), token VARCHAR(30), ratio DECIMAL(6,2));
CREATE TABLE reading (station INT, taken $moment, degrees INT);
CREATE TABLE session_key (token VARCHAR(40) PRIMARY KEY, holder VARCHAR(30));
CREATE TABLE draft (id INT PRIMARY KEY, title VARCHAR(30));

-- No row that the suite makes passes this check, so it can only read the one that is there.
CREATE TABLE sealed (id INT PRIMARY KEY, code VARCHAR(30) NOT NULL CHECK (code = 'sealed'));
INSERT INTO sealed VALUES (1, 'sealed');
