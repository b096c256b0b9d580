--liquibase formatted sql
--property name:extra value:note

--changeset a:1
CREATE TABLE formatted (id INT PRIMARY KEY, ${extra} VARCHAR(9));
--rollback DROP TABLE formatted;

--changeset a:2 context:test
ALTER TABLE formatted ADD in_test INT;

-- changeset a:3 endDelimiter:// dbms:!oracle
ALTER TABLE formatted ADD one INT
//
--ignoreLines:1
ALTER TABLE formatted ADD ignored INT
ALTER TABLE formatted ADD two INT
//

--changeset a:4
--preconditions onFail:MARK_RAN
--precondition-table-exists table:absent
ALTER TABLE formatted ADD never INT;

--changeset a:5
ALTER TABLE formatted ADD three INT;
/* liquibase rollback
ALTER TABLE formatted DROP COLUMN three;
*/
