-- Beside the samples, these show the JVM which classes ordinary queries need, for the launcher's class-data archive.
CREATE TEMP VIEW sales AS FROM 'sales.parquet';
CREATE TEMP VIEW items AS FROM 'items.parquet';
SELECT count(*), min(day), max(shop), avg(weight), count(DISTINCT id) FROM sales WHERE count <> 3 AND shop <> '';
SELECT shop, item, sum(price * (1 - price)), avg(count), median(weight), stddev(weight) FROM sales
    WHERE day BETWEEN '2020-02-01' AND DATE '2020-02-01' + INTERVAL 3 MONTH AND item IN (1, 2, 3) GROUP BY ALL HAVING count(*) > 1;
SELECT * FROM sales WHERE note LIKE '%1%' ORDER BY sold DESC, note LIMIT 10 OFFSET 5;
SELECT regexp_replace(note, '^(.).*$', '\1') AS letter, extract(minute FROM sold), count(DISTINCT note), max(length(note))
    FROM sales GROUP BY ALL ORDER BY ALL LIMIT 3;
SELECT name, sum(CASE WHEN shop = 'shop 1' THEN price ELSE 0 END) AS paid FROM sales, items
    WHERE sales.item = items.item AND name LIKE 'item 1%' GROUP BY name ORDER BY paid DESC LIMIT 3;
SELECT count(*) FROM sales AS s LEFT JOIN items ON s.note = name
    WHERE EXISTS (FROM items WHERE item = s.id) AND s.item NOT IN (SELECT count FROM sales WHERE count > 7)
      AND price < (SELECT avg(price) FROM sales WHERE item = s.item);
SELECT shop, rank() OVER (PARTITION BY shop ORDER BY weight) AS place FROM sales QUALIFY place < 3 UNION ALL SELECT name, 0 FROM items;
COPY (SELECT shop, year(day), sum(weight), min(sold) FROM 'sales.csv' GROUP BY ROLLUP (1, 2)) TO 'totals.csv';
COPY INTO stock FROM 'delivery*.csv';
MERGE INTO stock USING (VALUES (1, 'shop 1', 5)) AS new(item, shop, count) USING (item, shop)
    WHEN MATCHED THEN UPDATE SET count = new.count WHEN NOT MATCHED THEN INSERT BY NAME;
ASSERT NOT EXISTS (FROM stock WHERE count > 100);
