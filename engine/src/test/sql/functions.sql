-- Each statement must give DuckDB's names, types and rows, in order if it has an ORDER BY.
-- They can read t(i, j, s) and u(i, k).

-- Texts and patterns
SELECT s || i AS a, concat(s, NULL, j, 1.50) AS b, concat_ws('-', i, s, [j, 1]) AS c, s[1] AS d, s[2:] AS e, s[:-2] AS f FROM t;
SELECT s LIKE 'a%' AS a, s NOT ILIKE '%B' AS b, s LIKE 'a!%' ESCAPE '!' AS c, s GLOB '[a-b]*' AS d, s SIMILAR TO '[ab]+' AS e, s ^@ 'a' AS f FROM t;
SELECT substring(s FROM 1 FOR 1) AS a, trim(BOTH 'a' FROM s) AS b, position('b' IN s) AS c, s.upper().lpad(3, '*') AS d FROM t;
SELECT regexp_replace('https://www.example.org/a/b', '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS a, regexp_extract('2020-01', '(\d+)-(\d+)', ['y', 'm']).m AS b;
SELECT regexp_matches(repeat('a', 5000), '(a*)*b') AS a, repeat('a', 5000) LIKE repeat('%a', 50) || '%b' AS b, regexp_matches('ᲀ', '(?i)[в]') AS c;
SELECT format('{} of {:>4}', i, s) AS a, printf('%03d %s', j, s) AS b, format('plain') AS c FROM t;

-- Lists
SELECT [i, j, 7][2] AS a, [i, 2.5][-1] AS b, [s, 'z'][1:1] AS c, [i, j, 1, 2][:-:-2] AS d, [[i], NULL, []][1][1] AS e FROM t;
SELECT [i] || [j, 1.5] AS a, concat([i], NULL, [j]) AS b, list_append([], s) AS c, j IN [i, 1] AS d, [i, j] @> [1] AS e, [i] && [j] AS f FROM t;
SELECT [count(*), sum(i)] AS a, [row_number() OVER ()] AS b, {'n': count(*)} AS c FROM t;
SELECT t.i, [t.i, u.i] AS a, {'k': k, 'one': 1} AS b FROM t LEFT JOIN u ON t.i = u.i;
SELECT [n, 1] AS a, {'n': n} AS b, list_contains([1, 2], n) AS c FROM range(3) r(n);
SELECT CASE WHEN i > 1 THEN [s] ELSE [] END AS a, coalesce(CASE WHEN j > 1 THEN MAP {s || '': [i]} END, MAP {'z': []}) AS b FROM t WHERE s IS NOT NULL;
SELECT range(DATE '2020-01-31', DATE '2020-04-01', INTERVAL 1 MONTH) AS a, generate_series(TIMESTAMP '2020-01-02', TIMESTAMP '2020-01-01', INTERVAL '-12 hours') AS b;
SELECT range(9223372036854775805, 9223372036854775807) AS a, generate_series(-9223372036854775807, 9223372036854775807, 9223372036854775807) AS b;
SELECT round(list_var_samp([i, j, 4]), 9) AS a, round(list_aggregate([i, j, 4], 'stddev'), 9) AS b, list_avg([i, j]) AS c FROM t;

-- Lambdas
SELECT list_transform([i, j, 3], lambda x: x * j) AS a, list_transform([s, 'q'], lambda x, place: x || place) AS b FROM t;
SELECT list_filter([i, j, NULL, 2], lambda x: x > i) AS a, list_filter([1, 0, NULL], lambda x: x) AS b, [x + 1 FOR x IN [i, j] IF x > 1] AS c FROM t;
SELECT list_transform([[i, 1], [j]], lambda xs: list_transform(xs, lambda x: x + len(xs) + i)) AS a FROM t;
SELECT list_transform([{'a': i, 'b': s}], lambda x: {'c': x.b, 'd': [x.a * 1.5]}) AS a, list_transform([1.25, 2.5], lambda x: x * x) AS b FROM t;
SELECT list_transform([DATE '2020-02-28'], lambda x: x + i) AS a, list_transform([1], lambda x: NULL) IS NULL AS b, list_transform(NULL::INTEGER[], lambda x: x) AS c FROM t;
SELECT list_reduce([i, j, 3], lambda a, b: a + b) AS a, list_reduce([1, 2], lambda a, b: a / b) AS b, list_reduce([i, 2], lambda a, b: a || b, 'x') AS c FROM t;
SELECT list_reduce([1, 2, 3], lambda a, b, place: a * 10 + place) AS a, list_reduce([1, 2, 3], lambda a, b, place: a * 10 + place, 0) AS b, list_reduce([1, 2], lambda a, b: a + b, 0.5)::DOUBLE AS c;

-- Structs and maps
SELECT {'a': i, 'B': s}.b AS a, (i, s)[2] AS b, struct_extract({'a': {'b': 1.5}}, 'a').b AS c, struct_extract_at({'a': i, 'b': j}, 2) AS d FROM t;
SELECT struct_insert({'a': i}, b := s) AS a, struct_update({'a': i, 'b': j}, b := s, c := 1) AS b, struct_concat({'a': i}, {'b': [s]}) AS c, struct_keys({'a': i, 'b': s}) AS d FROM t;
SELECT MAP {1: s, 2: 'z'}[i] AS a, map_keys(MAP {'a': i}) AS b, cardinality(MAP {'a': i, 'b': j}) AS c, map_concat(MAP {1: i}, MAP {1: j, 2: 3}) AS d FROM t;

-- JSON
SELECT json_object('i', i, 'in', json_object('s', s, 'l', json_array(j, NULL, [s])))::VARCHAR AS a, to_json({'a': json('[1, 2]'), 'b': s})::VARCHAR AS b FROM t;
SELECT '{"a": [5, {"b": "x"}]}' -> 'a' -> 1 ->> 'b' AS a, ('[5, 6, 7]' ->> i)::INTEGER AS b, json_array('{"a": "x"}' -> 'a')::VARCHAR AS c FROM t;
SELECT '[{"a": 1}, {"a": "x"}, {}]' ->> '$[*].a' AS a, from_json('{"a": {"j": 2, "k": 1}}', '{"a": "MAP(VARCHAR, INTEGER)"}').a['k'] AS b;

-- Hashes and UUIDs
SELECT count(DISTINCT hash(n)) AS a, count(DISTINCT uuid()) AS b, count(DISTINCT uuidv7()) AS c, count(DISTINCT hash(n % 10, 'a')) AS d, count(hash(NULL)) AS e FROM range(1000) r(n);
SELECT uuid_extract_version(uuid()) AS a, uuid_extract_version(uuidv7()) AS b, hash(INTERVAL 30 DAYS) = hash(INTERVAL 1 MONTH) AS c;
