CREATE TABLE tag (id serial PRIMARY KEY, name varchar(30) NOT NULL UNIQUE, parent_id int REFERENCES tag);
CREATE TABLE cart (
  id serial PRIMARY KEY,
  owner varchar(80) NOT NULL CHECK (owner <> ''),
  options jsonb,
  receipt bytea,
  version int NOT NULL DEFAULT 0
);
CREATE TABLE cart_line (
  cart_id int REFERENCES cart,
  line_no int,
  quantity int NOT NULL CHECK (quantity > 0),
  PRIMARY KEY (cart_id, line_no)
);
CREATE TABLE cart_tag (cart_id int REFERENCES cart, tag_id int REFERENCES tag, PRIMARY KEY (cart_id, tag_id));
