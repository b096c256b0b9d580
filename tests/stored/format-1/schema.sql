CREATE TABLE lib_book (id INTEGER PRIMARY KEY, title TEXT NOT NULL, shelf INT, added_at TEXT);
CREATE TABLE lib_tag (label TEXT UNIQUE, note TEXT);
CREATE TABLE unselected (id INTEGER PRIMARY KEY);
