-- Mapped by hand.
CREATE TABLE account (id $identity, tenant_id BIGINT NOT NULL);
CREATE TABLE account_friend (account_id BIGINT NOT NULL, friend_id BIGINT NOT NULL,
                             PRIMARY KEY (account_id, friend_id));
