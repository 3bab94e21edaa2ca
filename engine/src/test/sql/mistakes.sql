-- Each statement must fail. Its comment has the text that the error marks, and a part of its message.
SELEC 1 -- SELEC | A statement starts with
SELECT i FROM t WHERE --  | ends too early
SELECT 'abc -- ' | never closed
SELECT 1 /* -- /* | never closed
SELECT 10L -- 10L | Use CAST
SELECT i FROM t ORDER i -- i | Expected BY
SELECT * FROM t TABLESAMPLE (10 PERCENT) REPEATABLE (1) -- (10 PERCENT) REPEATABLE (1) | samples with a seed
SELECT * FROM t USING SAMPLE 101% -- 101% | more than 100 percent
SELECT * FROM t USING SAMPLE 5 (lottery) -- 5 (lottery) | no method of sampling
SELECT sum(i) EXPORT_STATE FROM t -- EXPORT_STATE | does not have EXPORT_STATE
SELECT lag("default" := 0, col := i) OVER () FROM t -- "default" | named arguments for lag
SELECT s.replace(target := 'a', source := 'b') FROM t -- target | named arguments for replace
SELECT COLUMNS('^z') FROM t -- COLUMNS('^z') | chooses no column
SELECT COLUMNS('i') + COLUMNS('j') FROM t -- COLUMNS('i') + COLUMNS('j') | two COLUMNS that differ
SELECT COLUMNS(s) FROM t -- COLUMNS(s) | not by their values
SELECT 1 FROM t GROUP BY COLUMNS(*) -- COLUMNS(*) | cannot stand here
SELECT count(v.*) FROM t -- count(v.*) | a table in its FROM
SELECT #4 FROM t -- 4 | no column 4
SELECT i FROM t ORDER BY 'i' -- 'i' | double quotes
SELECT unnest({'a': 1}) + 1 -- unnest({'a': 1}) | columns of its own
SELECT * FROM t FULL JOIN u ON EXISTS (SELECT 1 WHERE j < k) -- t FULL JOIN u ON EXISTS (SELECT 1 WHERE j < k) | both sides of a FULL join
VACUUM t -- VACUUM | does not have VACUUM
SELECT ii FROM t -- ii | Did you mean 'i'?
SELECT * FROM t WHERE s = "ab" -- "ab" | A string has single quotes.
SELECT v.i FROM t -- v.i | There is no table 'v'
SELECT t.k FROM t -- t.k | has no column 'k'
SELECT i FROM t, u -- i | Write t.i or u.i.
SELECT * EXCLUDE (k) FROM t -- k | has no column 'k'
SELECT * -- * | needs a FROM
SELECT uper(s) FROM t -- uper | Did you mean 'upper'?
SELECT upper(i) FROM t -- upper(i) | does not take (INTEGER)
SELECT i + s FROM t -- i + s | does not take (INTEGER, VARCHAR)
SELECT upper(DISTINCT s) FROM t -- upper(DISTINCT s) | no aggregate
SELECT CAST(i AS NUMBER) FROM t -- CAST(i AS NUMBER) | no type "NUMBER"
SELECT CAST(s AS INT) FROM t WHERE i = 1 -- CAST(s AS INT) | "ab"
SELECT i + 2147483647 FROM t WHERE i = 1 -- i + 2147483647 | 1 + 2147483647
SELECT s COLLATE NOCASE FROM t -- COLLATE | does not have COLLATE
SELECT $day -- $day | --param day=
SELECT i, j + 1 FROM t GROUP BY i -- j + 1 | 'j' is neither grouped by nor inside an aggregate
SELECT i, (SELECT max(k) FROM u WHERE k > j) FROM t GROUP BY i -- (SELECT max(k) FROM u WHERE k > j) | 'j' is neither grouped
SELECT i FROM t WHERE sum(i) > 1 -- sum(i) > 1 | Use HAVING.
SELECT i FROM t WHERE rank() OVER () > 1 -- rank() OVER () > 1 | Use QUALIFY
SELECT sum(max(i)) FROM t -- sum(max(i)) | cannot stand in an aggregate
SELECT sum(i) FROM t GROUP BY 1 -- 1 | cannot stand in GROUP BY
SELECT grouping(j) FROM t GROUP BY i -- grouping(j) | only keys
SELECT rank() FROM t -- rank() | Add OVER
SELECT rank() OVER w FROM t -- w | no window 'w'
SELECT sum(i) OVER (ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) FROM t -- ROWS BETWEEN CURRENT ROW AND 1 PRECEDING | starts after it ends
SELECT i FROM t ORDER BY 2 -- 2 | no column 2
SELECT i FROM t LIMIT -1 -- -1 | negative
SELECT i FROM t LIMIT (SELECT -max(i) FROM u) -- (SELECT -max(i) FROM u) | number of rows is -5
SELECT (SELECT k FROM u) -- SELECT k FROM u | has 5 rows
SELECT (SELECT k FROM u WHERE u.i = t.i) FROM t -- SELECT k FROM u WHERE u.i = t.i | has 2 rows
SELECT i IN (SELECT * FROM u) FROM t -- SELECT * FROM u | has 2 columns
SELECT i FROM t UNION SELECT * FROM u -- SELECT * FROM u | has 2 columns
VALUES (1, 2), (3) -- 3 | has 1 values
SELECT * FROM t JOIN u USING (j) -- (j) | right side has no column 'j'
SELECT * FROM t v(a, b, c, d) -- (a, b, c, d) | 4 names for 3 columns
SELECT * FROM t ASOF JOIN u ON t.i = u.i -- ASOF | one inequality
SELECT * FROM t POSITIONAL JOIN u -- POSITIONAL | does not have POSITIONAL JOIN
PIVOT t ON j -- j | without listed values
SELECT unnest(i) FROM t -- unnest(i) | takes a list
SELECT sum(i + * 2) FROM t -- * | Unexpected '*'
SELECT i IN (SELECT i FROM u WHER k = 1) FROM t -- k | Unexpected 'k'
SELECT i FROM t ORDER BY -1 -- -1 | DESC reverses
SELECT i FROM t LIMIT 10% --  | a LIMIT in percent
WITH t AS (SELECT 1) FROM (DESCRIBE TABLE t) -- (DESCRIBE TABLE t) | an outer WITH
PIVOT t ON j IN (SELECT 1) -- j IN (SELECT 1) | without listed values
UNPIVOT t ON i + j -- i + j | Give it one with AS.
SELECT rank(ORDER BY j) OVER () FROM t -- rank(ORDER BY j) OVER () | ORDER BY among its arguments
SELECT max(end) FROM t -- end | write "end"
CREATE TABLE u USING parquet AS SELECT 1 -- CREATE | CREATE TABLE … USING
WITH x AS (SELECT 1) INSERT INTO t FROM x -- WITH | WITH before INSERT
BEGIN -- BEGIN | A script is one transaction
PIVOT t ON sum(i) IN (1, 2) USING sum(j) -- sum(i) | An aggregate cannot stand in a PIVOT's ON
SELECT unnest([i, j]) AS a FROM t QUALIFY a > rank() OVER () -- a > rank() OVER () | Put the UNNEST in FROM
SELECT * EXCLUDE (t.i) FROM t JOIN u USING (i) -- t.i | no column 't.i'
