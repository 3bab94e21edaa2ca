CREATE SCHEMA shop;
CREATE TABLE shop.orders (id BIGINT NOT NULL, day DATE, total DECIMAL(8,2), tags VARCHAR[]);
INSERT INTO shop.orders VALUES (1, '2020-02-29', 9.5, ['a']), (2, NULL, 20, []);
INSERT INTO shop.orders VALUES (3, '2020-03-01', NULL, NULL);
CREATE TABLE sorted WITH (partitioned_by = ARRAY['day']) AS SELECT id, day FROM shop.orders;
CREATE VIEW large AS SELECT id FROM shop.orders WHERE total > 10;
