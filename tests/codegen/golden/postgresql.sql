CREATE TYPE tier AS ENUM ('basic', 'gold-plus');
CREATE TABLE customer (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  email varchar(80) NOT NULL UNIQUE,
  password_hash text NOT NULL,
  tier tier NOT NULL DEFAULT 'basic',
  joined_at timestamptz NOT NULL DEFAULT now(),
  deleted boolean NOT NULL DEFAULT false,
  version int NOT NULL DEFAULT 0
);
COMMENT ON TABLE customer IS 'Someone who can order.';
COMMENT ON COLUMN customer.email IS 'Also the login.';
CREATE TABLE cart_line (
  customer_id bigint REFERENCES customer,
  line_no smallint,
  price numeric(8,2) NOT NULL,
  PRIMARY KEY (customer_id, line_no)
);
