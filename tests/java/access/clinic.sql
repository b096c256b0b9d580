-- Tenants are texts here, and a diary's owner is a name. {id} is the engine's numbered key.
CREATE TABLE site (id {id}, tenant_id VARCHAR(8) NOT NULL, name VARCHAR(40));
CREATE TABLE ward (id {id}, name VARCHAR(40), site_id BIGINT NOT NULL, parent_id BIGINT,
  FOREIGN KEY (site_id) REFERENCES site (id), FOREIGN KEY (parent_id) REFERENCES ward (id));
-- Its key to the ward is not declared.
CREATE TABLE bed (id {id}, name VARCHAR(40), ward_id BIGINT NOT NULL);
CREATE TABLE patient (id {id}, tenant_id VARCHAR(8) NOT NULL, name VARCHAR(40), bed_id BIGINT,
  ssn VARCHAR(20) UNIQUE, deleted INT NOT NULL DEFAULT 0, FOREIGN KEY (bed_id) REFERENCES bed (id));
CREATE TABLE visit (id {id}, name VARCHAR(40), patient_id BIGINT NOT NULL,
  FOREIGN KEY (patient_id) REFERENCES patient (id));
CREATE TABLE visit_item (id {id}, name VARCHAR(40), visit_id BIGINT NOT NULL, bed_id BIGINT,
  FOREIGN KEY (visit_id) REFERENCES visit (id) ON DELETE CASCADE,
  FOREIGN KEY (bed_id) REFERENCES bed (id));
-- All tenants share these. The site is not generated.
CREATE TABLE topic (id {id}, name VARCHAR(40), site_id BIGINT,
  FOREIGN KEY (site_id) REFERENCES site (id));
CREATE TABLE topic_ward (topic_id BIGINT NOT NULL, ward_id BIGINT NOT NULL,
  PRIMARY KEY (topic_id, ward_id),
  FOREIGN KEY (topic_id) REFERENCES topic (id), FOREIGN KEY (ward_id) REFERENCES ward (id));
-- Two tenants have a drawer 1.
CREATE TABLE drawer (tenant_id VARCHAR(8) NOT NULL, id BIGINT NOT NULL, name VARCHAR(40),
  PRIMARY KEY (tenant_id, id));
CREATE TABLE diary (id {id}, tenant_id VARCHAR(8) NOT NULL, writer VARCHAR(20) NOT NULL,
  name VARCHAR(40));
CREATE TABLE remark (id {id}, name VARCHAR(40), diary_id BIGINT NOT NULL,
  FOREIGN KEY (diary_id) REFERENCES diary (id));
CREATE TABLE country (id {id}, name VARCHAR(40));
CREATE TABLE region (id {id}, country_id BIGINT NOT NULL,
  FOREIGN KEY (country_id) REFERENCES country (id) ON DELETE CASCADE);
CREATE TABLE office (id {id}, tenant_id VARCHAR(8) NOT NULL, region_id BIGINT NOT NULL,
  FOREIGN KEY (region_id) REFERENCES region (id) ON DELETE CASCADE);
CREATE VIEW census AS SELECT id, tenant_id, name FROM patient;
CREATE VIEW names_of_visits AS SELECT id, name FROM visit;

INSERT INTO site (tenant_id, name) VALUES ('1', 'ours'), ('2', 'theirs');
INSERT INTO ward (name, site_id) VALUES ('ours', 1), ('theirs', 2);
INSERT INTO bed (name, ward_id) VALUES ('ours', 1), ('theirs', 2);
INSERT INTO patient (tenant_id, name, bed_id, ssn) VALUES ('1', 'ours', 1, 'HUSH-1'), ('2', 'theirs', 2, 'HUSH-2');
INSERT INTO visit (name, patient_id) VALUES ('ours', 1), ('theirs', 2);
INSERT INTO visit_item (name, visit_id) VALUES ('ours', 1), ('theirs', 2);
INSERT INTO topic (name) VALUES ('first'), ('second');
INSERT INTO topic_ward VALUES (1, 1), (1, 2), (2, 2);
INSERT INTO drawer VALUES ('1', 1, 'ours'), ('2', 1, 'theirs'), ('2', 2, 'theirs');
INSERT INTO diary (tenant_id, writer, name) VALUES ('1', '1', 'ours'), ('1', '2', 'theirs'), ('2', '1', 'theirs');
INSERT INTO remark (name, diary_id) VALUES ('ours', 1), ('theirs', 2), ('theirs', 3);
INSERT INTO country (name) VALUES ('first'), ('second');
INSERT INTO region (country_id) VALUES (1), (2);
INSERT INTO office (tenant_id, region_id) VALUES ('1', 1), ('2', 2);
