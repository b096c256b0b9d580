-- As device, without the override.
CREATE TABLE gizmo (id BINARY(16) PRIMARY KEY, label VARCHAR(20));
