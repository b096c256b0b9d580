-- Every type, and what real schemas do to keys, names and constraints.
SET NAMES utf8mb4;

CREATE TABLE every_number (
  id BIGINT AUTO_INCREMENT PRIMARY KEY,
  flag BOOLEAN, one_bit BIT(1), few_bits BIT(12), many_bits BIT(64),
  tiny TINYINT, small SMALLINT, medium MEDIUMINT, medium_unsigned MEDIUMINT UNSIGNED,
  plain INT, padded INT(5) ZEROFILL, big BIGINT, huge BIGINT UNSIGNED,
  money DECIMAL(19,4), whole DECIMAL(10,0), fraction DECIMAL(3,3), positive DECIMAL(6,2) UNSIGNED,
  single FLOAT, twice DOUBLE
);

CREATE TABLE every_text (
  id INT AUTO_INCREMENT PRIMARY KEY,
  letter CHAR(1), code CHAR(12), name VARCHAR(300), exact VARCHAR(30) COLLATE utf8mb4_bin,
  tiny TINYTEXT, body TEXT, medium MEDIUMTEXT, longest LONGTEXT, doc JSON,
  digest BINARY(16), raw VARBINARY(40), icon TINYBLOB, photo BLOB, film LONGBLOB,
  grade ENUM('1','2','a b','A-B','中') DEFAULT '2', perks SET('a','b c','d') NOT NULL DEFAULT 'a'
);

CREATE TABLE every_time (
  id INT AUTO_INCREMENT PRIMARY KEY,
  day DATE, clock TIME, fine_clock TIME(6), moment DATETIME, fine_moment DATETIME(6),
  stamp TIMESTAMP NULL, fine_stamp TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3), since YEAR
);

-- Keys of other types and shapes.
CREATE TABLE rate (day DATE, currency CHAR(3), side ENUM('bid','ask'), price DECIMAL(9,4) NOT NULL,
  PRIMARY KEY (day, currency, side));
CREATE TABLE shift (id INT AUTO_INCREMENT, starts DATETIME, who VARCHAR(20), PRIMARY KEY (id, starts));
CREATE TABLE voucher (code CHAR(36) NOT NULL DEFAULT (uuid()) PRIMARY KEY, worth INT);
CREATE TABLE sku (code VARCHAR(20) PRIMARY KEY, id INT, title VARCHAR(40) NOT NULL DEFAULT 'it''s new');
CREATE TABLE badge (serial_no INT NOT NULL, holder VARCHAR(30), UNIQUE (serial_no));
CREATE TABLE trace (at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP, said TEXT, ref INT, UNIQUE (ref));
CREATE TABLE tally (id SMALLINT UNSIGNED AUTO_INCREMENT PRIMARY KEY);

-- A shared key, a composite foreign key, and a foreign key to a column that is not the key.
CREATE TABLE tenant (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, slug VARCHAR(30) NOT NULL UNIQUE);
CREATE TABLE tenant_detail (tenant_id BIGINT UNSIGNED PRIMARY KEY, motto VARCHAR(40),
  FOREIGN KEY (tenant_id) REFERENCES tenant (id) ON DELETE CASCADE);
CREATE TABLE folder (tenant_id BIGINT UNSIGNED, id INT, name VARCHAR(30), PRIMARY KEY (tenant_id, id),
  FOREIGN KEY (tenant_id) REFERENCES tenant (id));
CREATE TABLE paper (id INT AUTO_INCREMENT PRIMARY KEY, tenant_id BIGINT UNSIGNED NOT NULL,
  folder_id INT NOT NULL, owner VARCHAR(30),
  FOREIGN KEY (tenant_id, folder_id) REFERENCES folder (tenant_id, id),
  FOREIGN KEY (owner) REFERENCES tenant (slug));

CREATE TABLE stock (id INT AUTO_INCREMENT PRIMARY KEY, amount INT NOT NULL CHECK (amount >= 0),
  doubled INT AS (amount * 2) STORED, halved INT AS (amount DIV 2) VIRTUAL,
  api_token VARCHAR(40) NOT NULL, token_count INT);
CREATE VIEW stock_level AS SELECT amount, count(*) AS `How Many`, sum(doubled) AS total FROM stock GROUP BY amount;

CREATE TABLE `Mixed Case` (`ID` INT PRIMARY KEY, `URL` VARCHAR(40), `FirstName` VARCHAR(40),
  `a.b` INT, `50%` INT, `why?` INT, `#{x}` INT, `${y}` INT, `it's <&>` INT, `_hidden` INT);
CREATE TABLE `订单` (`编号` INT AUTO_INCREMENT PRIMARY KEY, `名称` VARCHAR(30) COMMENT '名称 \\u0041 */', `größe` INT)
  COMMENT '订单表 @see {@link';

-- Names that mean something to MyBatis, to JavaBeans or in a controller.
CREATE TABLE music (request INT, band INT, lt INT, gte INT NOT NULL DEFAULT 4, has_discount BOOLEAN,
  discount INT NOT NULL DEFAULT 1, et INT, list INT, param1 INT, get_name INT, name VARCHAR(9),
  entity INT, PRIMARY KEY (request, band));
