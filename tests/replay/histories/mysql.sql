-- DDL that MySQL and MariaDB both run, and that a replay can get wrong.

CREATE TABLE kinds (
  a INT8, b REAL, c FLOAT UNSIGNED, d FLOAT(30), e FLOAT(7,2), f DOUBLE PRECISION, g NUMERIC, h DEC(5),
  i BOOL, j TINYINT(1) UNSIGNED, k INT(4) ZEROFILL, l MIDDLEINT, m INTEGER(3) UNSIGNED, n BIT, o BIT(9),
  p CHAR, q NATIONAL VARCHAR(4), r CHARACTER VARYING(9), s LONG, t LONG VARBINARY, u TEXT(100),
  v TEXT(100) CHARACTER SET latin1, w BLOB(70000), x VARCHAR(3) CHARACTER SET binary, y YEAR(4),
  z DATETIME(0), aa TIME(3), ab TIMESTAMP NULL, ac JSON, ad GEOMETRYCOLLECTION, ae SERIAL,
  af ENUM('a ', 'b\\c', "d'e", '中'), ag SET('x','y'), ah VARCHAR(5) BINARY, ai BINARY, aj TIMESTAMP,
  ak DECIMAL(6,2) UNSIGNED ZEROFILL, al TINYINT(1) ZEROFILL, am TINYINT(2), 1st INT, `end` INT, begin INT
);
CREATE TABLE defaults (
  a INT DEFAULT '7', b INT DEFAULT -3, c DECIMAL(8,2) DEFAULT 0, d DECIMAL(8,2) DEFAULT '1.005',
  e DOUBLE DEFAULT 0.50, f FLOAT DEFAULT '1e3', g FLOAT(5,2) DEFAULT 1, h BOOLEAN DEFAULT TRUE,
  i BIT(1) DEFAULT 0, j BIT(4) DEFAULT b'0011', k BIT DEFAULT FALSE, l VARCHAR(9) DEFAULT 0,
  m VARCHAR(20) DEFAULT 'it''s a \\ "b"', n CHAR(3) DEFAULT 'a ', o VARCHAR(9) DEFAULT NULL,
  p VARCHAR(9) DEFAULT 'NULL', q DATE DEFAULT '2020-1-2', r DATETIME DEFAULT '2020-01-02',
  s DATETIME(3) DEFAULT '2020-01-02 03:04:05', t TIME DEFAULT '8:00', u DATETIME DEFAULT NOW(),
  v DATETIME(6) DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6), w TIMESTAMP DEFAULT LOCALTIME ON UPDATE NOW(),
  x ENUM('on','Off') DEFAULT 'OFF', y SET('a','b') DEFAULT 'b,a', z CHAR(36) DEFAULT (UUID()),
  aa BINARY(16) DEFAULT (UUID_SHORT()), ab DATE DEFAULT (CURRENT_DATE), ac VARBINARY(4) DEFAULT 'ab',
  ad VARCHAR(5) DEFAULT _utf8mb4'x' COMMENT 'two\nlines, 😀', ae JSON DEFAULT (JSON_ARRAY()), af TEXT DEFAULT ('x'),
  ag INT DEFAULT (5), ah TINYINT DEFAULT b'1', ai YEAR DEFAULT 2020, aj VARCHAR(3) DEFAULT '', ak INT DEFAULT +1,
  al INT(3) ZEROFILL DEFAULT 4, am DATETIME DEFAULT (NOW()), an VARCHAR(9) DEFAULT "why?", ao INT DEFAULT 1.6,
  ap DATETIME(0) DEFAULT CURRENT_TIMESTAMP(0), aq VARCHAR(9) DEFAULT FALSE, ar JSON DEFAULT ('{}'),
  `as` INT AS (a + 1) STORED, at INT GENERATED ALWAYS AS (a * 2) VIRTUAL COMMENT 'twice'
) ENGINE = InnoDB, DEFAULT CHARSET utf8mb4 COLLATE = utf8mb4_general_ci COMMENT 'a;b' ROW_FORMAT=DYNAMIC;

# Made-up names, and the index that a foreign key brings and loses.
CREATE TABLE parent (id INT KEY, Code VARCHAR(9) UNIQUE, a INT, b INT, UNIQUE (a, b), KEY (a), INDEX USING BTREE (a DESC));
CREATE TABLE child (
  id INT, p INT, q INT, r INT, code VARCHAR(9), s INT REFERENCES parent (id),
  FOREIGN KEY (p) REFERENCES parent (ID) ON DELETE CASCADE ON UPDATE NO ACTION,
  CONSTRAINT named FOREIGN KEY idx (q) REFERENCES parent (id),
  FOREIGN KEY only_index (r) REFERENCES parent (id),
  CONSTRAINT FOREIGN KEY (CODE) REFERENCES parent (code),
  CONSTRAINT pk PRIMARY KEY (id), CONSTRAINT uq UNIQUE KEY (r, q), CHECK (p > 0), CHECK (q BETWEEN 1 AND 9)
);
CREATE INDEX wider ON child (q, p);
ALTER TABLE child ADD FOREIGN KEY (p, q) REFERENCES parent (a, b), ADD CHECK (id <> 3);
RENAME TABLE child TO kid, parent TO elder;
ALTER TABLE elder CHANGE Code label VARCHAR(9), RENAME INDEX a_2 TO second;
ALTER TABLE kid RENAME COLUMN r TO rr;
CREATE TABLE twin LIKE kid;
CREATE TABLE old_engine (id INT, p INT, FOREIGN KEY (p) REFERENCES elder (id)) ENGINE=MyISAM;

CREATE TABLE moved (a INT, b INT, c INT, d INT, t TEXT, u TINYTEXT, v VARCHAR(20), g POINT NOT NULL, KEY (b, c), KEY (d)) CHARSET=latin1;
ALTER TABLE moved ADD (e INT, f INT), ADD z INT FIRST, MODIFY a BIGINT AFTER c, DROP b, DROP COLUMN d;
ALTER TABLE moved CHANGE e f INT COMMENT 'was e', CHANGE f e INT NOT NULL;
ALTER TABLE moved ALTER c SET DEFAULT 4, ALTER COLUMN a DROP DEFAULT, COMMENT = 'x', ALGORITHM=COPY;
ALTER TABLE moved CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci;
CREATE FULLTEXT INDEX words ON moved (t, v);
CREATE SPATIAL INDEX spot ON moved (g);
ALTER TABLE moved ADD UNIQUE cut (v(5)), ADD KEY whole (v(20)), ADD KEY (t(9)), ADD PRIMARY KEY (z);
ALTER TABLE moved ADD INDEX whole (c, v), DROP INDEX whole;
ALTER TABLE moved DROP PRIMARY KEY, ADD id INT AUTO_INCREMENT PRIMARY KEY;
DROP INDEX cut ON moved;
ALTER TABLE moved RENAME TO settled, ADD last_one INT;

CREATE TABLE parted (id INT, y INT) PARTITION BY RANGE (y) (PARTITION p0 VALUES LESS THAN (5), PARTITION p1 VALUES LESS THAN (9));
ALTER TABLE parted ADD PARTITION (PARTITION p2 VALUES LESS THAN MAXVALUE);
ALTER TABLE parted DROP PARTITION p0, p1;
/*!40101 CREATE TABLE in_comment */ (id INT /*!50100 COMMENT 'kept' */ /*!999998 , never INT */);
CREATE TEMPORARY TABLE scratch (id INT); ALTER TABLE scratch ADD x INT; DROP TABLE scratch;
CREATE TABLE passing AS SELECT CONCAT(label, 'x') AS y FROM elder; ALTER TABLE passing ADD z INT; DROP TABLE passing;
CREATE TABLE backup AS SELECT * FROM settled;
CREATE TABLE picked (n INT PRIMARY KEY) SELECT e.label, e.id AS n, k.rr FROM elder e LEFT JOIN kid k ON k.p = e.id;
CREATE TABLE checked (n INT CHECK (n >= 0), s VARCHAR(9), CONSTRAINT len CHECK (CHAR_LENGTH(s) > 1), CONSTRAINT one CHECK (s IN ('a', 'b\'c')), z INT CHECK (z < 9));
ALTER TABLE checked DROP CONSTRAINT len, DROP z;

CREATE VIEW everything AS SELECT * FROM settled;
ALTER TABLE settled ADD later INT, MODIFY c BIGINT NOT NULL DEFAULT 9;
CREATE ALGORITHM=MERGE SQL SECURITY INVOKER VIEW joined (x, y) AS SELECT e.id, k.id FROM elder AS e LEFT OUTER JOIN kid k ON k.p = e.id;
CREATE VIEW counted AS SELECT p, COUNT(*) n, MAX(code) AS top FROM kid GROUP BY p;
CREATE VIEW totals AS SELECT a, SUM(c) AS total, MIN(r) AS first_at FROM defaults GROUP BY a;
CREATE VIEW with_defaults AS SELECT a, m, u, v, w, z, ae, at FROM defaults;
CREATE VIEW all_kinds AS SELECT * FROM kinds;
CREATE OR REPLACE VIEW stacked AS SELECT j.x FROM joined j;

CREATE TABLE stamped (id INT PRIMARY KEY, made DATETIME, seen DATETIME, n INT);
CREATE TRIGGER one_line BEFORE INSERT ON stamped FOR EACH ROW SET NEW.made = NOW(), NEW.n = IF(NEW.n, 1, 2);
CREATE TRIGGER with_block BEFORE UPDATE ON stamped FOR EACH ROW
BEGIN
  IF NEW.n > 0 THEN SET NEW.seen = CASE WHEN NEW.n > 1 THEN IF(NEW.n, NOW(), NULL) END; END IF;
  CASE NEW.n WHEN 1 THEN IF (NEW.id) THEN SET @x = 'end;'; END IF; ELSE SET @x = 2; END CASE;
END;
CREATE TRIGGER dropped BEFORE UPDATE ON stamped FOR EACH ROW SET NEW.made = NULL;
DROP TRIGGER dropped;

CREATE TABLE guarded (id INT PRIMARY KEY, a INT, p INT, FOREIGN KEY (p) REFERENCES elder (id));
SET @sql = (SELECT IF(COUNT(*) = 0, 'ALTER TABLE guarded ADD b INT', 'SELECT 1') FROM information_schema.COLUMNS
            WHERE table_schema = DATABASE() AND table_name = 'guarded' AND column_name = 'b');
PREPARE s FROM @sql; EXECUTE s; DEALLOCATE PREPARE s;
SELECT constraint_name INTO @fk FROM information_schema.key_column_usage
WHERE table_schema = DATABASE() AND table_name = 'guarded' AND referenced_table_name = 'elder';
SET @sql := CONCAT('ALTER TABLE guarded DROP FOREIGN KEY `', @fk, '`');
PREPARE s FROM @sql; EXECUTE s;
DELIMITER //
CREATE PROCEDURE add_column(IN t VARCHAR(64), columns VARCHAR(64)) COMMENT 'adds'
this: BEGIN
  DECLARE n INT DEFAULT 0;
  SELECT COUNT(*) INTO n FROM information_schema.columns c
  WHERE c.table_schema = DATABASE() AND c.table_name = t AND c.column_name = columns;
  IF n > 0 THEN LEAVE this; END IF;
  SET @ddl = CONCAT('ALTER TABLE ', t, ' ADD ', columns, ' DATE');
  PREPARE s FROM @ddl; EXECUTE s;
END//
CREATE PROCEDURE lenient()
BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
  ALTER TABLE guarded ADD x INT, ADD a INT;
  IF NOT EXISTS (SELECT * FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name = 'on_a') THEN
    CREATE INDEX on_a ON guarded (a);
  ELSEIF 1 THEN DROP TABLE guarded;
  END IF;
END //
CREATE PROCEDURE never_called() BEGIN DROP TABLE guarded; END//
DELIMITER ;
CALL add_column('guarded', 'a'); CALL add_column('guarded', 'c'); CALL lenient;

CREATE TABLE cut_names (a_column_with_a_name_so_long_that_mysql_cuts_it_for_a_number INT UNIQUE, b INT,
  KEY (a_column_with_a_name_so_long_that_mysql_cuts_it_for_a_number, b));

CREATE TABLE asked (id INT PRIMARY KEY, name VARCHAR(9), a INT, b INT, p INT, FOREIGN KEY (p) REFERENCES elder (id));
SELECT GROUP_CONCAT(CONCAT('MODIFY ', column_name, ' VARCHAR(30)') SEPARATOR ', ') INTO @clauses FROM information_schema.columns
WHERE table_schema = DATABASE() AND table_name = 'asked' AND (character_maximum_length < 30 OR column_name = 'a');
SELECT CONCAT('ALTER TABLE asked ', @clauses, ', DROP FOREIGN KEY ', constraint_name) INTO @sql FROM information_schema.key_column_usage
WHERE table_name = 'asked' AND referenced_table_schema = DATABASE();
PREPARE s FROM @sql; EXECUTE s;
CREATE TEMPORARY TABLE brief (id INT); ALTER TABLE brief RENAME TO briefer; DROP TABLE briefer;
CREATE TABLE reconverted (kept TEXT, renamed TEXT, modified TEXT, wide TEXT CHARSET utf8mb4) CHARSET latin1;
ALTER TABLE reconverted CONVERT TO CHARACTER SET utf8mb4, RENAME COLUMN renamed TO r, MODIFY modified TEXT, MODIFY wide TEXT CHARSET latin1, ADD added TEXT;
SET @mode = @@sql_mode, sql_mode = '';
CREATE TABLE lax (long_text VARCHAR(20000), long_bytes VARBINARY(70000), t TEXT DEFAULT '');
SET sql_mode = @mode;

CREATE TABLE looped (id INT PRIMARY KEY, a INT UNIQUE, b INT, c INT, d DATE, e DATE, KEY (b));
DELIMITER //
CREATE PROCEDURE each_column()
BEGIN
  DECLARE done, n INT DEFAULT FALSE;
  DECLARE name, sort VARCHAR(64);
  DECLARE found CURSOR FOR SELECT column_name, column_key FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = 'looped' AND data_type = 'int' ORDER BY column_name;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = TRUE;
  OPEN found;
  each_one: LOOP
    FETCH found INTO name, sort;
    IF done THEN LEAVE each_one; END IF;
    SET @ddl = CONCAT('ALTER TABLE looped ADD ', name, '_', sort, ' DATE');
    PREPARE s FROM @ddl; EXECUTE s;
  END LOOP;
  CLOSE found; SET done = FALSE; OPEN found;
  REPEAT FETCH NEXT FROM found INTO name, sort; SET n = n + 1; UNTIL done END REPEAT;
  CLOSE found; SET done = FALSE; OPEN found;
  WHILE NOT done DO FETCH found INTO name, sort; SET n = n + 10; END WHILE;
  SET @ddl = CONCAT('ALTER TABLE looped ADD turns_', n, ' DATE');
  PREPARE s FROM @ddl; EXECUTE s;
END//
DELIMITER ;
CALL each_column();
