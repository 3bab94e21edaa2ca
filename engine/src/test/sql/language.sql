-- Each statement must give DuckDB's names, types and rows, in order if it has an ORDER BY.
-- They can read t(i, j, s) and u(i, k).

-- Names, literals and stars
SELECT 1, 2147483648, -2147483648, 1.50, .5, 1e3, 1_000, 'it''s', E'a\tb' AS e, $$x'y$$ AS d, NULL, true, 99999999999999999999;
SELECT i, T.J, "s", i + 1, count(*), sum(j), CAST(i AS BIGINT), upper(s) FROM t GROUP BY ALL;
SELECT date, value, year, user, timestamp, count, name, first, "order" FROM (VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9)) v(date, value, year, user, timestamp, count, name, first, "order");
SELECT 1 AS date, 2 AS from, 3 x, 4 AS "a""b", 5 AS 'c', '日本' AS 名前;
FROM t;
FROM t SELECT j, i, WHERE i > 1;
TABLE t;
SELECT * EXCLUDE (j) REPLACE (i * 10 AS i), j FROM t;
SELECT * EXCLUDE s RENAME (i AS id) FROM t;
SELECT u.*, t.* EXCLUDE (i) FROM t, u;
SELECT * FROM (SELECT i, i, j AS I FROM t);
SELECT t FROM t;
SELECT x.a, v.x.b.c, x['a'] AS a2, (x).b.c AS c2 FROM (SELECT {'a': 1, 'b': {'c': 'z'}} AS x) v;
SELECT x.* FROM (SELECT {'a': 1, 'b': 'z'} AS x);
VALUES (1, 'a'), (2.5, NULL);
VALUES (1), (2);
SELECT * FROM (VALUES (1 < 2, (SELECT max(i) FROM t)), (NULL, 4)) v(a);
SELECT * FROM VALUES (1, 2), (3, 4) AS v(a, b);

-- Operators
SELECT 7 / 2 AS a, 7 // 2 AS b, -7 % 3 AS c, 2 ^ 3 ^ 2 AS d, -2 ** 2 AS e, 1 + 2 * 3 AS f, 1 << 2 + 1 AS g, 8 >> 1 AS h, 'a' || 1 + 2 AS i;
SELECT NOT i = 1 AS a, i = 1 IS NULL AS b, i BETWEEN 1 AND 2 AND j > 0 AS c, i NOT IN (1, NULL) AS d, i ISNULL AS e, i NOT NULL AS f, (i > 1) IS NOT TRUE AS g FROM t;
SELECT s LIKE 'a%' AS a, s NOT ILIKE 'A_' AS b, s SIMILAR TO 'a.*' AS c, s ~ 'b' AS d, s GLOB 'a*' AS e, 'a%' LIKE 'a!%' ESCAPE '!' AS f FROM t;
SELECT CASE i WHEN 1 THEN 'one' WHEN NULL THEN 'null' END AS a, CASE WHEN s <> '7' THEN 0 ELSE CAST(s AS INT) END AS b FROM t;
SELECT CAST(s AS INT) AS n FROM t WHERE s = '7' AND CAST(s AS INT) > 1;
SELECT * FROM (SELECT CAST(s AS INT) AS n FROM t WHERE length(s) = 1 AND s < 'A') WHERE n > 1;
SELECT DATE '2020-01-31' + INTERVAL 1 MONTH AS a, INTERVAL '1 day' AS b, INTERVAL (i) HOUR AS c, INTERVAL '1.5' SECOND AS d, INTERVAL '3' days AS e FROM t;
SELECT extract(year FROM DATE '2020-01-31') AS a, position('b' IN 'abc') AS b, substring('abcd' FROM 2 FOR 2) AS c, trim(LEADING 'a' FROM 'aba') AS d, trim(FROM ' a ') AS e;
SELECT TIMESTAMP '2020-06-01 12:00' AT TIME ZONE 'Europe/Oslo' AT TIME ZONE 'UTC' AS a, '2020-01-02' > DATE '2020-01-01' AS b;
SELECT [1, 2, 3][2] AS a, [1, 2, 3][2:] AS b, 'abcd'[:2] AS c, ARRAY[1] AS d, MAP {'a': 1} AS e, [x * 2 FOR x IN [1, 2, 3] IF x > 1] AS f, s.upper() AS g FROM t;
SELECT list_transform([1, 2], lambda x: x + i) AS a, list_filter([1, 2, 3], lambda x, n: n > j) AS b, 2 IN [1, 2] AS c, i = ANY([1, NULL]) AS d FROM t;
SELECT (i, j) = (1, 1) AS a, (i, j) IN ((1, 1), (2, 5)) AS b FROM t WHERE i IS NOT NULL AND j IS NOT NULL;
SELECT '1'::INT::VARCHAR AS a, TRY_CAST('x' AS DOUBLE PRECISION) AS b, CAST([1] AS DECIMAL(4, 1)[]) AS c, CAST({'a': 1} AS STRUCT(a TEXT)) AS d;

-- Aliases
SELECT i + 1 AS a, a * 2 AS b FROM t WHERE a > 2;
SELECT j AS i, i AS x FROM t WHERE i = 1;
SELECT i % 2 AS odd, sum(j) AS j FROM t GROUP BY odd HAVING j > 2 AND sum(j) < 100 ORDER BY j, odd;
SELECT -i AS i FROM t ORDER BY i;
SELECT i AS a FROM t ORDER BY -a NULLS FIRST;
SELECT sum(i) AS total, total + 1 AS more FROM t;

-- Order and limits
SELECT i FROM t ORDER BY j DESC, s NULLS FIRST, 1 LIMIT 3 OFFSET 1;
SELECT j, i FROM t ORDER BY ALL DESC;
SELECT i FROM t ORDER BY i OFFSET 2 ROWS FETCH FIRST 2 ROWS ONLY;
SELECT i FROM t ORDER BY i LIMIT 0;
SELECT i FROM t ORDER BY i LIMIT NULL OFFSET 1 + 1;
SELECT * FROM (SELECT i FROM t ORDER BY i DESC) LIMIT 2;
SELECT list(i) AS l, string_agg(s, '|') AS all FROM (SELECT * FROM t ORDER BY i DESC, s);
SELECT i, row_number() OVER () AS n FROM (SELECT DISTINCT i FROM t ORDER BY i DESC);
SELECT x FROM (VALUES (1e0), ('nan'::DOUBLE), ('-inf'::DOUBLE), (NULL)) v(x) ORDER BY x;
SELECT x FROM (VALUES ([2]), ([1, NULL]), ([1, 3]), ([]), (NULL)) v(x) ORDER BY x DESC;
SELECT DISTINCT j FROM t ORDER BY j + 1;
SELECT DISTINCT ON (j) j, i FROM t ORDER BY j, i DESC;
(SELECT i FROM t) ORDER BY i + 1 LIMIT 2;

-- Groupings
SELECT i + 1 AS a, (i + 1) * 2 AS b, count(*) FROM t GROUP BY i + 1;
SELECT j, s, count(*), grouping(j, s) AS g FROM t GROUP BY ROLLUP (j, s);
SELECT j, i, sum(i) FROM t GROUP BY CUBE (1, 2);
SELECT j, s, count(*) FROM t GROUP BY GROUPING SETS ((j, s), j, (), j);
SELECT j, s, grouping(s) AS g FROM t GROUP BY GROUPING SETS ((j), (s), (j));
SELECT j, i, count(*) FROM t GROUP BY j, ROLLUP (i);
SELECT count(*), max(i) FROM t WHERE false GROUP BY ();
SELECT 1 AS one FROM t HAVING count(*) > 1;
SELECT 'x' AS c, count(*) FROM t WHERE false GROUP BY 1;
SELECT 'x' AS c, count(*) FROM t WHERE false GROUP BY ALL;
SELECT count(*) FILTER (WHERE i > 1) AS a, string_agg(s, ',' ORDER BY s DESC) AS b, count(DISTINCT j) AS c FROM t;
SELECT j, sum(sum(i)) OVER (ORDER BY j) AS running FROM t GROUP BY j;

-- Windows
SELECT i, j, sum(i) OVER w AS a, rank() OVER (w ORDER BY i) AS b FROM t WINDOW w AS (PARTITION BY j);
SELECT i, j FROM t QUALIFY row_number() OVER (PARTITION BY j ORDER BY i DESC, s) = 1;
SELECT i, rank() OVER (ORDER BY i) AS r FROM t QUALIFY r <= 2;
SELECT s, last_value(j IGNORE NULLS) OVER (ORDER BY s ROWS 1 PRECEDING) AS a FROM t;

-- Joins
SELECT * FROM t JOIN u USING (i);
SELECT i, t.i AS a, u.i AS b FROM t FULL JOIN u USING (i);
SELECT * FROM t NATURAL RIGHT JOIN u;
SELECT * FROM t FULL JOIN u USING (i) FULL JOIN (VALUES (9), (4)) v(i) USING (i);
SELECT * FROM t SEMI JOIN u ON t.i = u.i AND k > j;
SELECT * FROM t ANTI JOIN u USING (i);
SELECT * FROM t LEFT JOIN (u JOIN t AS v ON u.i = v.i) ON t.j = v.j;
SELECT * FROM t, LATERAL (SELECT max(k) AS m, count(*) AS n FROM u WHERE u.i = t.i);
SELECT * FROM t LEFT JOIN LATERAL (SELECT k FROM u WHERE u.i >= t.i ORDER BY k LIMIT 1) ON true;
SELECT * FROM t LEFT JOIN u ON t.i = u.i AND k IN (SELECT j * 10 FROM t);
SELECT * FROM t JOIN u ON CAST(t.j AS VARCHAR) = CAST(u.i AS VARCHAR);
SELECT t.i, k FROM t ASOF JOIN (SELECT i, max(k) AS k FROM u GROUP BY i) v ON t.i >= v.i;
SELECT t.i, k FROM t ASOF LEFT JOIN (SELECT i, max(k) AS k, 1 AS j FROM u GROUP BY i) v ON t.j = v.j AND t.i < v.i;
SELECT * FROM t ASOF JOIN (SELECT 1 AS j, 0 AS i, 'x' AS x) USING (j, i);

-- Subqueries
SELECT i, (SELECT k FROM u WHERE u.i = t.i) AS k FROM t WHERE i > 1;
SELECT (SELECT t.i + 1) AS a, (SELECT count(*) FROM u WHERE u.i = t.i) AS b, (SELECT count(*) + j FROM u WHERE u.i < t.i) AS c FROM t;
SELECT i IN (SELECT i FROM u) AS a, i NOT IN (SELECT i FROM u WHERE i > 0) AS b, i > ALL (SELECT i FROM u WHERE false) AS c, j <= ANY (SELECT i FROM u) AS d FROM t;
SELECT * FROM t WHERE i NOT IN (SELECT i FROM u);
SELECT * FROM t WHERE (i, j * 10) IN (SELECT i, k FROM u);
SELECT * FROM t WHERE EXISTS (FROM u WHERE u.i = t.i) OR NOT EXISTS (FROM u WHERE k > t.j * 10);
SELECT j, (SELECT sum(k) FROM u WHERE u.i = t.j) AS a FROM t GROUP BY j HAVING sum(i) IN (SELECT i FROM u) OR j = 5;
SELECT (SELECT sum(t.i) + count(*) FROM u) AS a FROM t;
SELECT * FROM t WHERE i = (SELECT max(i) FROM u WHERE EXISTS (FROM t AS v WHERE v.i = u.i AND v.j = t.j));
SELECT * FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.i = t.j AND u.k // 10 = t.j GROUP BY k HAVING count(*) > 0);
SELECT i, ARRAY(SELECT k FROM u WHERE u.i = t.i ORDER BY k DESC) AS l FROM t;
SELECT i, (WITH c AS (SELECT k FROM u WHERE u.i = t.i) SELECT count(*) FROM c, c AS d) AS n FROM t;

-- Set operations and WITH
SELECT i FROM t UNION SELECT k FROM u UNION ALL SELECT 1.5 ORDER BY 1;
SELECT j FROM t EXCEPT ALL SELECT i FROM u;
SELECT j FROM t INTERSECT ALL SELECT i FROM u;
SELECT j FROM t UNION SELECT 9 INTERSECT SELECT 8;
SELECT NULL AS a, 1 AS b UNION ALL SELECT 'x', NULL;
SELECT i, s FROM t UNION ALL BY NAME SELECT k, i FROM u;
WITH a AS (SELECT i FROM t), b(x) AS (SELECT i + 1 FROM a) SELECT * FROM a JOIN b ON i = x JOIN b AS c USING (x);
WITH t AS (SELECT i * 2 AS i FROM t) SELECT * FROM t;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n;
WITH RECURSIVE r AS (SELECT 1 AS n UNION SELECT (n + i) % 7 FROM r, u) SELECT * FROM r;

-- Lists as rows
SELECT i, unnest([1, j]) AS a, unnest(['x']) AS b FROM t;
SELECT count(*) FROM t, unnest([i, j, 3]);
SELECT i, x FROM t LEFT JOIN unnest(range(j)) AS e(x) ON true;
SELECT * FROM unnest(['a', 'b']) WITH ORDINALITY;
SELECT i, (SELECT sum(x) FROM unnest([i, j]) e(x) WHERE x > t.j - 1) AS a FROM t;
SELECT * FROM range(3), generate_series(5, 1, -2);
SELECT j, n FROM t, range(j) r(n);

-- Pivots
SELECT * FROM t PIVOT (sum(i) FOR j IN (1, 2 AS two, NULL));
SELECT * FROM t PIVOT (sum(i) AS total, count(*) FOR s IN ('a', b) GROUP BY j);
PIVOT t ON j IN (1, 5) USING max(s) GROUP BY i;
SELECT * FROM t UNPIVOT (v FOR c IN (i, j AS other));
SELECT * FROM t UNPIVOT INCLUDE NULLS (v FOR c IN (i, j));
UNPIVOT t ON i, j INTO NAME c VALUE v;
SELECT try(CAST(s AS INT) + 1) AS n FROM t;

-- Sets of columns
SELECT min(COLUMNS(*)), max(COLUMNS(* EXCLUDE s)) AS "most_\0" FROM t
SELECT COLUMNS('^(i)|j') + 1 AS "next_\1", COLUMNS(['s', 'I']), COLUMNS(lambda name: name > 'i') FROM t
SELECT * FROM t WHERE COLUMNS('i|j') > 1 ORDER BY COLUMNS(*) DESC
SELECT coalesce(*COLUMNS('i|j')) AS first, struct_pack(*COLUMNS(*)) AS whole FROM t
SELECT * LIKE 'k%', t.* NOT SIMILAR TO '[ij]' FROM t, u
UNPIVOT t ON COLUMNS(* EXCLUDE s)
FROM (SELECT 5 AS "2023", 6 AS "2024") UNPIVOT (amount FOR year IN (2023, '2024'))
SELECT #2, next: #1 + 1 FROM t ORDER BY #2, #1

-- Structs and nested lists as columns and rows
SELECT unnest({'a': i, 'b': {'c': [j]}}), unnest((s, 1)) FROM t
SELECT unnest([[{'x': i, 'y': {'z': j}}], []], recursive := true), unnest([[[i]]], max_depth := 2) AS l FROM t
SELECT unnest([[1, 2], [3]], recursive := true) AS a, unnest([10, 20, 30]) AS b
SELECT unnest([s, 'z']) AS e, generate_subscripts([s, 'z'], 1) AS n, regexp_split_to_table('a b c', ' ') AS w FROM t

-- Limits and samples
SELECT k FROM u ORDER BY k DESC LIMIT (SELECT min(i) + 1 FROM t) OFFSET (SELECT 1)
SELECT k FROM u LIMIT (SELECT max(i) FROM t WHERE false)
SELECT count(*) FROM t USING SAMPLE 4
SELECT count(*) FROM t TABLESAMPLE bernoulli(100%) CROSS JOIN u TABLESAMPLE (2 ROWS)
SELECT count(*) FROM u USING SAMPLE 0 PERCENT (bernoulli)

-- Keys and conditions
SELECT 'all' AS k, 1 + 1 AS two, 3 AS three, count(*) FROM t GROUP BY ROLLUP (k, 1 + 1) ORDER BY k, two
SELECT i IN (SELECT i FROM u) AS known, count(*) FROM t GROUP BY i IN (SELECT i FROM u)
SELECT i IS DISTINCT FROM j = 1 FROM (SELECT i > 1 AS i, j FROM t)
SELECT row(i, j * 10) IN (FROM u) AS a, (i, j) IN (SELECT (i, 1) FROM u WHERE i > 0) AS b FROM t WHERE i + j > 0
SELECT a FROM VALUES (1) v(a)

-- Names
SELECT coalesce(i, j), CASE i WHEN 1 THEN 2 END, i IS NULL, NOT i IN (1), i NOT BETWEEN 1 AND 2, s LIKE 'a%', -i, [i], i > 1 AND j > 1 AND true FROM t
SELECT sum(i) FILTER (WHERE j > 1), count(*) OVER (PARTITION BY j ORDER BY j DESC), 1::DECIMAL(5,2) FROM t GROUP BY j

-- Pivots of several columns
PIVOT t ON j IN (1, 2 AS two), s IN ('ab', 'b') USING sum(i)
FROM t PIVOT (count(*) FOR (j, s) IN ((1, 'ab'), (2, NULL)))
FROM (SELECT s, i, j, i + 1 AS k, NULL::INT AS m FROM t) UNPIVOT ((a, b) FOR pair IN ((i, j), (k, m) AS other))
UNPIVOT t ON * EXCLUDE s
UNPIVOT t ON (i + 1)::VARCHAR, s INTO NAME n VALUES v
SELECT s ~~ 'a%', s !~~* 'a%', s ~* 'A.*' AS a, s !~ 'b' AS b, [1, 2, 3][2:-:-1] AS back FROM t
SELECT quantile_disc(i, 0.8 ORDER BY i DESC) FROM t

-- The rows that an outer join makes up, and subqueries in its condition
SELECT count(t.*), count(u.*), count(v.*), count(*) FROM t FULL JOIN u ON t.i = u.i LEFT JOIN u v ON v.k = u.k + 1
SELECT j, count(e.*) FROM t LEFT JOIN unnest(range(j - 1)) e ON true GROUP BY j
SELECT * FROM t LEFT JOIN u ON t.i = u.i AND EXISTS (FROM u v WHERE v.k > u.k AND v.i = t.j)
SELECT * FROM t RIGHT JOIN u ON (SELECT count(*) FROM u v WHERE v.k < u.k AND v.i <= t.j) = 2
SELECT 'ab' ~ 'a' || 'b' AS a, 'a' || 'b' ~~ 'ab' AS b
SELECT i, j, (i, j) IN (SELECT i, k // 10 FROM u) AS a, (i, j) NOT IN (SELECT i, nullif(k // 10, 2) FROM u WHERE i > 0) AS b FROM t
SELECT [*COLUMNS('i|j')] AS l, COLUMNS('(s)|i') AS "\1" FROM t

-- Descriptions as tables
SELECT column_name, column_type FROM (DESCRIBE t) WHERE column_name > 'i'
SELECT d.column_name, min, max, null_percentage FROM (SUMMARIZE SELECT * FROM u) d

-- Aliases that build on each other
SELECT sum(i) AS a0, CASE WHEN a0 > 3 THEN a0 - 1 ELSE a0 + 2 END AS a1, CASE WHEN a1 > 3 THEN a1 - 1 ELSE a1 + 2 END AS a2, CASE WHEN a2 > 3 THEN a2 - 1 ELSE a2 + 2 END AS a3, CASE WHEN a3 > 3 THEN a3 - 1 ELSE a3 + 2 END AS a4, CASE WHEN a4 > 3 THEN a4 - 1 ELSE a4 + 2 END AS a5 FROM t GROUP BY j HAVING a4 > 0 ORDER BY a5, a0
SELECT i AS a0, CASE WHEN a0 > 3 THEN a0 - 1 ELSE a0 + 2 END AS a1, CASE WHEN a1 > 3 THEN a1 - 1 ELSE a1 + 2 END AS a2, CASE WHEN a2 > 3 THEN a2 - 1 ELSE a2 + 2 END AS a3, CASE WHEN a3 > 3 THEN a3 - 1 ELSE a3 + 2 END AS a4, count(*) FROM t WHERE a4 > 3 GROUP BY ALL

-- Two spellings of a lambda are one key
SELECT list_transform([i], lambda x: [x + y FOR y IN [j]]) AS l, count(*) AS n FROM t GROUP BY list_transform([i], lambda x: [x + y FOR y IN [j]])

-- A negated comparison is its opposite, but for NaN
SELECT i, j FROM t WHERE NOT (i > j) OR i NOT BETWEEN 2 AND j
SELECT x FROM (VALUES ('nan'::DOUBLE), (1), (3), (NULL)) v(x) WHERE NOT (x <= 2)

-- Constants in a grouping, names from other places, and the order of a map's keys
SELECT 1 FROM t GROUP BY ALL
SELECT 1 FROM t WHERE i > 9 GROUP BY ALL
SELECT i, (SELECT count(*) FROM (SELECT t.i FROM u GROUP BY ALL)) AS n FROM t
SELECT i, (SELECT n FROM (SELECT t.i, count(*) AS n FROM u WHERE k > 99 GROUP BY ALL)) AS n FROM t
SELECT * REPLACE (5 AS i) FROM (SELECT i FROM t) GROUP BY ROLLUP (1)
PIVOT t ON i IN (1, 3) USING sum(j) GROUP BY S
SELECT count(a) = count(*) AS same FROM (SELECT unnest([{a: x} FOR x IN range((random() * 9)::INT)]).a FROM range(200)) v(a)
SELECT list_transform([m], lambda x: x)[1] = m AS same FROM (VALUES (MAP {1::DOUBLE: 2, 'nan'::DOUBLE: 1})) v(m)
