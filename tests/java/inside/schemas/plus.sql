-- A tenant's table whose name needs quotes.
CREATE TABLE ${quote}order${quote} (id $identity, tenant_id BIGINT NOT NULL, title VARCHAR(20));
CREATE TABLE slip (id $identity, note VARCHAR(20), code VARCHAR(20) DEFAULT 'none' NOT NULL);
CREATE TABLE t_coupon (id $identity, label VARCHAR(20));
-- Mapped by hand.
CREATE TABLE t_invoice (id $identity);
