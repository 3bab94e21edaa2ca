-- Each statement must give the types and rows that DuckDB gives for it, or for the statement after =>. After !! comes a part
-- of the error that it must give. They can read t(i, j, s) and u(i, k).

-- Texts and patterns
SELECT s || i, concat(s, NULL, j, 1.50), concat_ws('-', i, s, [j, 1]), s[1], s[2:], s[:-2] FROM t;
SELECT s LIKE 'a%', s NOT ILIKE '%B', s LIKE 'a!%' ESCAPE '!', s GLOB '[a-b]*', s SIMILAR TO '[ab]+', s ^@ 'a' FROM t;
SELECT substring(s FROM 1 FOR 1), trim(BOTH 'a' FROM s), position('b' IN s), s.upper().lpad(3, '*') FROM t;
SELECT regexp_replace('https://www.example.org/a/b', '^https?://(?:www\.)?([^/]+)/.*$', '\1'), regexp_extract('2020-01', '(\d+)-(\d+)', ['y', 'm']).m;
SELECT regexp_matches(repeat('a', 5000), '(a*)*b'), repeat('a', 5000) LIKE repeat('%a', 50) || '%b', regexp_matches('ᲀ', '(?i)[в]');
SELECT format('{} of {:>4}', i, s), printf('%03d %s', j, s), format('plain') FROM t;

-- Lists
SELECT [i, j, 7][2], [i, 2.5][-1], [s, 'z'][1:1], [i, j, 1, 2][4:1:-2], [[i], NULL, []][1][1] FROM t;
SELECT [i] || [j, 1.5], concat([i], NULL, [j]), list_append([], s), j IN [i, 1], [i, j] @> [1], [i] && [j] FROM t;
SELECT [count(*), sum(i)], [row_number() OVER ()], {'n': count(*)} FROM t;
SELECT t.i, [t.i, u.i], {'k': k, 'one': 1} FROM t LEFT JOIN u ON t.i = u.i;
SELECT [n, 1], {'n': n}, list_contains([1, 2], n) FROM range(3) r(n);
SELECT CASE WHEN i > 1 THEN [s] ELSE [] END, coalesce(CASE WHEN j > 1 THEN MAP {s || '': [i]} END, MAP {'z': []}) FROM t WHERE s IS NOT NULL;
SELECT range(DATE '2020-01-31', DATE '2020-04-01', INTERVAL 1 MONTH), generate_series(TIMESTAMP '2020-01-02', TIMESTAMP '2020-01-01', INTERVAL '-12 hours');
SELECT range(9223372036854775805, 9223372036854775807), generate_series(-9223372036854775807, 9223372036854775807, 9223372036854775807);
SELECT round(list_var_samp([i, j, 4]), 9), round(list_aggregate([i, j, 4], 'stddev'), 9), list_avg([i, j]) FROM t;
SELECT [1, 2, 3][NULL:2] IS NULL, [1, 2, 3][:i], [1, 2, 3][j:], array_to_string([i, j], NULL) FROM t;

-- Lambdas
SELECT list_transform([i, j, 3], lambda x: x * j), list_transform([s, 'q'], lambda x, place: x || place) FROM t;
SELECT list_filter([i, j, NULL, 2], lambda x: x > i), list_filter([1, 0, NULL], lambda x: x), [x + 1 FOR x IN [i, j] IF x > 1] FROM t;
SELECT list_transform([[i, 1], [j]], lambda xs: list_transform(xs, lambda x: x + len(xs) + i)) FROM t;
SELECT list_transform([{'a': i, 'b': s}], lambda x: {'c': x.b, 'd': [x.a * 1.5]}), list_transform([1.25, 2.5], lambda x: x * x) FROM t;
SELECT list_transform([DATE '2020-02-28'], lambda x: x + i), list_transform([1], lambda x: NULL) IS NULL, list_transform(NULL::INTEGER[], lambda x: x) FROM t;
SELECT list_reduce([i, j, 3], lambda a, b: a + b), list_reduce([1, 2], lambda a, b: a / b), list_reduce([i, 2], lambda a, b: a || b, 'x') FROM t;
SELECT list_reduce([1, 2, 3], lambda a, b, place: a * 10 + place), list_reduce([1, 2, 3], lambda a, b, place: a * 10 + place, 0), list_reduce([1, 2], lambda a, b: a + b, 0.5)::DOUBLE;
SELECT list_transform([MAP {[1]: 2, [0]: i}], lambda m: m[[0]]), list_transform([MAP {'a'::BLOB: 2, 'b'::BLOB: j}], lambda m: map_values(m)) FROM t;

-- Structs and maps
SELECT {'a': i, 'B': s}.b, (i, s)[2], struct_extract({'a': {'b': 1.5}}, 'a').b, struct_extract_at({'a': i, 'b': j}, 2) FROM t;
SELECT struct_insert({'a': i}, b := s), struct_update({'a': i, 'b': j}, b := s, c := 1), struct_concat({'a': i}, {'b': [s]}), struct_keys({'a': i, 'b': s}) FROM t;
SELECT MAP {1: s, 2: 'z'}[i], map_keys(MAP {'a': i}), cardinality(MAP {'a': i, 'b': j}), map_concat(MAP {1: i}, MAP {1: j, 2: 3}) FROM t;

-- JSON
SELECT json_object('i', i, 'in', json_object('s', s, 'l', json_array(j, NULL, [s])))::VARCHAR, to_json({'a': json('[1, 2]'), 'b': s})::VARCHAR FROM t;
SELECT '{"a": [5, {"b": "x"}]}' -> 'a' -> 1 ->> 'b', ('[5, 6, 7]' ->> i)::INTEGER, json_array('{"a": "x"}' -> 'a')::VARCHAR FROM t;
SELECT '[{"a": 1}, {"a": "x"}, {}]' ->> '$[*].a', from_json('{"a": {"j": 2, "k": 1}}', '{"a": "MAP(VARCHAR, INTEGER)"}').a['k'];
SELECT json_object('k', '{"a": 1}'::JSON)::VARCHAR, {'a': s}::JSON::VARCHAR, TRY_CAST(s AS JSON)::VARCHAR, ('{"a": "5"}' -> 'a')::INTEGER, ('[null]' -> 0)::DATE FROM t;
SELECT CAST(json('["a\u00e9", null]') AS VARCHAR[]), '{"a": [1], "b": "x"}'::JSON::STRUCT(a INTEGER[], b VARCHAR), TRY_CAST(json('[1, "x"]') AS INTEGER[]);
SELECT json('[1, 2, 42]')[i]::VARCHAR, json('{"a": {"b": 1}}').a['b']::VARCHAR FROM t;

-- Hashes and UUIDs
SELECT count(DISTINCT hash(n)), count(DISTINCT uuid()), count(DISTINCT uuidv7()), count(DISTINCT hash(n % 10, 'a')), count(hash(NULL)) FROM range(1000) r(n);
SELECT uuid_extract_version(uuid()), uuid_extract_version(uuidv7()), hash(INTERVAL 30 DAYS) = hash(INTERVAL 1 MONTH);

-- A map keeps its keys in order
SELECT MAP {'b': 1, 'a': 2}, map_from_entries([(2, 'x'), (1, 'y')]) => SELECT MAP {'a': 2, 'b': 1}, MAP {1: 'y', 2: 'x'}

-- Athena's and Spark's spellings
SELECT any_match([1, NULL], lambda x: x > 0), any_match([0, NULL], lambda x: x > 0), all_match([], lambda x: false), forall([1, 0], lambda x: x > 0) => SELECT true, NULL::BOOLEAN, true, false
SELECT transform([1, 2], x -> x + 1), aggregate([1, 2], 10, (a, x) -> a + x), element_at([5, 6], -1), named_struct('a', 1, 'b', 'x') => SELECT [2, 3], 13, 6, {'a': 1, 'b': 'x'}
SELECT sequence(DATE '2020-03-01', DATE '2020-02-28'), sequence(DATE '2020-01-01', DATE '2020-02-15', INTERVAL 1 MONTH) => SELECT ['2020-03-01', '2020-02-29', '2020-02-28']::DATE[], ['2020-01-01', '2020-02-01']::DATE[]
SELECT url_extract_protocol(u), url_extract_host(u), url_extract_port(u), url_extract_path(u), url_extract_query(u), url_extract_fragment(u) FROM (VALUES ('https://a.example:81/b%20c?d=1#e'), ('/x'), ('a b')) v(u) => VALUES ('https', 'a.example', 81::BIGINT, '/b c', 'd=1', 'e'), ('', '', NULL, '/x', '', ''), (NULL, NULL, NULL, NULL, NULL, NULL)
SELECT url_extract_parameter('/?ab=1&a=x%26y+z&a=2', 'a'), url_extract_parameter('/?a', 'a'), url_extract_parameter('/?a=1', 'b') => SELECT 'x&y z', '', NULL::VARCHAR
SELECT json_extract_scalar('{"a b": [2.50]}', '$["a b"][0]'), get_json_object('{"a": {"b": 1}}', '$[''a'']'), get_json_object('{', '$') => SELECT '2.50', '{"b":1}', NULL::VARCHAR
SELECT from_json('{"a": 1, "b": ["x"]}', 'a INT, b ARRAY<STRING>'), from_json('[1]', 'ARRAY<BIGINT>') => SELECT {'a': 1, 'b': ['x']}, [1::BIGINT]
SELECT crc32('123456789'), sha2('abc', 224), format_string('%s and %s', 1, 2.5) => SELECT 3421780262, '23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7', '1 and 2.5'

-- Refusals
SELECT repeat(s, 9223372036854775807) FROM t !! larger than the limit of 64 MB
SELECT lpad(s, 2000000000, 'x') FROM t !! larger than the limit of 64 MB
SELECT range(i * 100000000000) FROM t !! larger than the limit of 64 MB
SELECT list_resize([i], 1000000000) FROM t !! larger than the limit of 64 MB
SELECT printf('%999999999d', i) FROM t !! larger than the limit of 64 MB
SELECT s LIKE 'a#' ESCAPE '#' FROM t !! ends with its escape character
SELECT s LIKE 'a' ESCAPE '##' FROM t !! is not one ASCII character
SELECT regexp_matches(s, '(?=a)') FROM t !! RE2's syntax
SELECT regexp_matches(s, '((a{900}){900}){900}') FROM t !! repeats more than 1000 times
SELECT regexp_matches(s, repeat('(', 100000) || repeat(')', 100000)) FROM t !! nests too deeply
SELECT list_slice([i], 1, 1, 0) FROM t !! The step of a slice is 0.
SELECT list_reduce([]::INTEGER[], lambda a, b: a + b) !! An empty list cannot be reduced.
SELECT list_dot_product([1, i], [2]) FROM t !! The lists have 2 and 1 elements.
SELECT list_aggregate([1], 'entropy') !! no aggregate "entropy" of a list
SELECT {'a': 1}.b !! The struct has no field "b".
SELECT {'a': 1, 'A': 2} !! two fields named "A"
SELECT s ->> 'a' FROM t !! is not valid JSON
SELECT '{}' -> '$..a' !! no search at any depth
SELECT '[]' -> ('$[*]' || repeat('', i)) FROM t !! cannot have a * here
SELECT json(repeat('[', 2000) || repeat(']', 2000)) !! nests too deeply
SELECT CAST(json('[1, "x"]') AS INTEGER[]) !! does not fit INTEGER
SELECT (s).a FROM t !! read it with -> or ->>

-- More of DuckDB's and Spark's forms
SELECT overlay(s PLACING 'xy' FROM 2 FOR 1), [x * n FOR x, n IN [i, j]], bar(i, 1, 4, 5), bar(j, 0, 3), list_cosine_distance([1.0::DOUBLE, 2], [2, 1]) FROM t;
SELECT try_strptime('7', '%w'), try_strptime('0', '%u'), try_strptime('3 4', '%U %W');
SELECT bar(1, 0, 2, 0); !! cannot be 0.0 wide
SELECT s LIKE ANY ('a%', '%b'), s NOT ILIKE ALL ('a%', '') FROM t; => SELECT s LIKE 'a%' OR s LIKE '%b', s NOT ILIKE 'a%' AND s <> '' FROM t;
SELECT n, e FROM t LATERAL VIEW posexplode(array(i, j)) v AS n, e; => SELECT unnest([0, 1]::BIGINT[]), unnest([i, j]) FROM t;
SELECT posexplode(array(i, j)) FROM t; => SELECT unnest([0, 1]::BIGINT[]), unnest([i, j]) FROM t;
SELECT explode(MAP {'a': i}) FROM t; => SELECT 'a', i FROM t;
SELECT j, e FROM t LATERAL VIEW explode_outer(range(j - 1)) v AS e; => SELECT j, e FROM t LEFT JOIN unnest(range(j - 1)) v(e) ON true;
SELECT count(*) FROM t TABLESAMPLE BERNOULLI (100); => SELECT count(*) FROM t;
SELECT count(*) BETWEEN 1500 AND 2500 FROM range(20000) TABLESAMPLE (10 PERCENT); => SELECT true;
SELECT min(range) < 500 AND max(range) > 500 AND count(DISTINCT range) = 100 FROM range(1000) USING SAMPLE 100; => SELECT true;
SELECT months_between('2021-03-31', '2021-02-28'), months_between(DATE '2021-01-15', TIMESTAMP '2021-03-15 12:00:00'), months_between('2021-02-02 12:00:00', DATE '2021-01-01'); => SELECT 1::DOUBLE, -2::DOUBLE, round(1 + 1.5 / 31, 8);
SELECT next_day(DATE '2024-01-01', 'mon'), next_day('2024-01-01', 'TU'), unix_date(DATE '1970-01-03'), date_from_unix_date(-1); => SELECT DATE '2024-01-08', DATE '2024-01-02', 2, DATE '1969-12-31';
SELECT next_day(DATE '2024-01-01', 't'); !! no day of the week
SELECT timestampdiff(DAY, TIMESTAMP '2024-01-01 12:00:00', TIMESTAMP '2024-01-03 11:00:00'), timestampadd(hour, 2, TIMESTAMP '2024-01-01'); => SELECT 1::BIGINT, TIMESTAMP '2024-01-01 02:00:00';
SELECT isnull(i), isnotnull(i), equal_null(i, j), zeroifnull(i), nullifzero(i - 1), try_divide(j, i - 1), nanvl(sqrt(i - 2), 7) FROM t; => SELECT i IS NULL, i IS NOT NULL, i IS NOT DISTINCT FROM j, coalesce(i, 0), nullif(i - 1, 0), j / nullif(i - 1, 0), if(i < 2, 7, sqrt(abs(i - 2))) FROM t;
