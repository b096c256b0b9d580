CREATE TABLE customer (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
  email VARCHAR(80) NOT NULL UNIQUE COMMENT 'Also the login.',
  password_hash CHAR(60) NOT NULL,
  tier ENUM('basic', 'gold-plus') NOT NULL DEFAULT 'basic',
  nickname VARCHAR(30),
  changed_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP
) COMMENT 'Someone who can order.';
CREATE TABLE cart_line (
  customer_id BIGINT UNSIGNED,
  id SMALLINT,
  price DECIMAL(8,2) NOT NULL,
  PRIMARY KEY (customer_id, id),
  FOREIGN KEY (customer_id) REFERENCES customer (id)
);
