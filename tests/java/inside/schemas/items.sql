-- Plain names and types, which H2 has too.
$state_type
CREATE TABLE item (id $identity, code VARCHAR(20) NOT NULL UNIQUE, name VARCHAR(40), amount INT,
                   price DECIMAL(8, 2), active BOOLEAN, born DATE, seen $moment, tag $uuid,
                   state $state, grade INT DEFAULT 3 NOT NULL);
INSERT INTO item (code, name, amount, price, active, born, seen, tag, state) VALUES
    ('a', 'red', 1, 1.50, TRUE, '2024-01-01', '2024-01-01 10:00:00', '11111111-1111-4111-8111-111111111111', 'PAID'),
    ('b', 'green', 2, 2.50, FALSE, '2024-01-02', '2024-01-02 10:00:00', '22222222-2222-4222-8222-222222222222', 'PLACED'),
    ('c', 'red,green', 3, 3.50, NULL, '2024-01-03', '2024-01-03 10:00:00', '33333333-3333-4333-8333-333333333333', 'on hold'),
    ('d', '5% blue', 4, 4.50, NULL, '2024-01-04', '2024-01-04 10:00:00', '44444444-4444-4444-8444-444444444444', 'PAID');
CREATE TABLE item_line (item_no INT NOT NULL, line_no INT NOT NULL, remark VARCHAR(20),
                        PRIMARY KEY (item_no, line_no));
CREATE TABLE counter (id $identity, label VARCHAR(20), version INT DEFAULT 0 NOT NULL);
