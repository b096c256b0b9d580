-- Every type, and what real schemas do to keys, names and constraints.
CREATE TABLE every_number (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  flag BOOLEAN NOT NULL DEFAULT 0, tiny TINYINT, small SMALLINT, plain INT, wide INTEGER, big BIGINT,
  money DECIMAL(12,2), free NUMERIC, single FLOAT, twice DOUBLE, other REAL
);

CREATE TABLE every_text (
  id INTEGER PRIMARY KEY,
  letter CHAR(1), name VARCHAR(30), national NVARCHAR(30), body TEXT, long CLOB,
  photo BLOB, doc JSON, ref UUID
);

CREATE TABLE every_time (
  id INTEGER PRIMARY KEY,
  day DATE DEFAULT CURRENT_DATE, clock TIME, moment DATETIME,
  stamp TIMESTAMP NOT NULL DEFAULT (datetime('now'))
);

-- Keys of other types and shapes. Only INTEGER PRIMARY KEY in a rowid table is made by SQLite.
CREATE TABLE rate (day DATE, currency CHAR(3), price DECIMAL(9,4) NOT NULL, PRIMARY KEY (day, currency));
CREATE TABLE shift (starts DATETIME, ref UUID, who TEXT, PRIMARY KEY (starts, ref));
CREATE TABLE bay (id INT PRIMARY KEY, name TEXT);
CREATE TABLE slot (id INTEGER PRIMARY KEY, name TEXT) WITHOUT ROWID;
CREATE TABLE sku (code TEXT PRIMARY KEY, id INTEGER, title TEXT NOT NULL DEFAULT 'it''s new');
CREATE TABLE voucher (code TEXT NOT NULL PRIMARY KEY DEFAULT (lower(hex(randomblob(8)))), worth INT);
CREATE TABLE badge (serial_no INT NOT NULL UNIQUE, holder TEXT);
CREATE TABLE trace (at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP, said TEXT, ref INT UNIQUE);

-- A shared key, a composite foreign key, and a foreign key to a column that is not the key.
CREATE TABLE tenant (id INTEGER PRIMARY KEY, slug TEXT NOT NULL UNIQUE);
CREATE TABLE tenant_detail (tenant_id BIGINT PRIMARY KEY REFERENCES tenant ON DELETE CASCADE, motto TEXT);
CREATE TABLE folder (tenant_id INTEGER REFERENCES tenant, id INTEGER, name TEXT, PRIMARY KEY (tenant_id, id));
CREATE TABLE paper (id INTEGER PRIMARY KEY, tenant_id INTEGER NOT NULL, folder_id INTEGER NOT NULL,
  owner TEXT REFERENCES Tenant (Slug), FOREIGN KEY (tenant_id, folder_id) REFERENCES folder);

CREATE TABLE stock (id INTEGER PRIMARY KEY, amount INTEGER NOT NULL CHECK (amount >= 0),
  doubled INTEGER GENERATED ALWAYS AS (amount * 2) STORED, halved INTEGER AS (amount / 2),
  api_token TEXT NOT NULL, token_count INTEGER);
CREATE VIEW stock_level AS SELECT amount, count(*) AS "How Many" FROM stock GROUP BY amount;

CREATE TABLE [Mixed Case] ([ID] INTEGER PRIMARY KEY, [URL] TEXT, [FirstName] TEXT, [Group] TEXT,
  [a.b] INT, [50%] INT, [why?] INT, [#{x}] INT, [${y}] INT, [it's <&>] INT, [back`tick] INT, [_hidden] INT);
CREATE TABLE "订单" ("编号" INTEGER PRIMARY KEY, "名称" TEXT, "größe" INT);

-- Names that mean something to MyBatis, to JavaBeans or in a controller.
CREATE TABLE music (request INT, band INT, lt INT, gte INT NOT NULL DEFAULT 4, has_discount BOOLEAN,
  discount INT NOT NULL DEFAULT 1, et INT, list INT, param1 INT, get_name INT, name VARCHAR(9),
  entity INT, PRIMARY KEY (request, band));
