-- Makes the files and the table that archive-queries.sql reads.
CREATE TEMP VIEW sales AS
    SELECT i AS id, (i % 500)::INTEGER AS item, 'shop ' || i % 7 AS shop, 'note ' || i AS note, nullif(i % 9, 0) AS count,
           (i % 1000 / 8)::DECIMAL(12, 2) AS price, i / 3 AS weight, DATE '2020-01-01' + (i % 400)::INTEGER AS day,
           TIMESTAMP '2020-01-01' + to_seconds(i) AS sold
    FROM range(20000) AS t(i);
COPY sales TO 'sales.parquet';
COPY sales TO 'sales.csv';
COPY (SELECT DISTINCT item, 'item ' || item AS name FROM sales) TO 'items.parquet' (COMPRESSION zstd);
COPY (SELECT item, shop, count FROM sales LIMIT 20) TO 'delivery.csv';
CREATE TABLE stock (item INTEGER NOT NULL, shop VARCHAR, count BIGINT CHECK (count >= 0)) PARTITIONED BY (shop);
INSERT INTO stock SELECT item, shop, count FROM sales LIMIT 20;
