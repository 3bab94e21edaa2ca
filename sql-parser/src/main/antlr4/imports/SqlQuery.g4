parser grammar SqlQuery;

tokens {
    ADD, ALL, ALTER, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, ASOF, ASSERT, AT, BETWEEN, BOTH, BY, CASCADE, CASE, CAST, CHECK,
    COLLATE, COLUMN, COLUMNS, CONSTRAINT, COPY, CREATE, CROSS, CUBE, CURRENT, DATA, DATABASE, DELETE, DESC, DESCRIBE,
    DISTINCT, DIV, DO, DROP, ELSE, END, ESCAPE, EXCEPT, EXCLUDE, EXISTS, EXPLAIN, EXPORT_STATE, EXTRACT, FALSE, FETCH, FILTER,
    FIRST, FOLLOWING, FOR, FROM, FULL, GLOB, GROUP, GROUPING, GROUPS, HAVING, IF, IGNORE, ILIKE, IN, INCLUDE, INNER, INSERT,
    INTERSECT, INTERVAL, INTO, IS, ISNULL, JOIN, LAMBDA, LAST, LATERAL, LEADING, LEFT, LIKE, LIMIT, MAP, MATCHED,
    MATERIALIZED, MERGE, MINUS, NAME, NATURAL, NEXT, NO, NOT, NOTHING, NOTNULL, NULL, NULLS, OFFSET, ON, ONLY, OR, ORDER,
    ORDINALITY, OTHERS, OUTER, OVER, OVERLAY, OVERWRITE, PARTITION, PARTITIONED, PERCENT, PIVOT, PLACING, POSITION,
    POSITIONAL, PRECEDING, PRECISION, QUALIFY, RANGE, RECURSIVE, RENAME, REPEATABLE, REPLACE, RESPECT, RIGHT, RLIKE, ROLLUP,
    ROW, ROWS, SAMPLE, SCHEMA, SELECT, SEMI, SET, SETS, SHOW, SIMILAR, SOME, SOURCE, SUBSTRING, SUMMARIZE, TABLE, TABLES,
    TABLESAMPLE, TARGET, TEMP, TEMPORARY, THEN, TIES, TIME, TO, TRAILING, TRIM, TRUE, TRUNCATE, TRY_CAST, UNBOUNDED, UNION,
    UNKNOWN, UNPIVOT, UPDATE, USE, USING, VALUE, VALUES, VARYING, VIEW, WHEN, WHERE, WINDOW, WITH, WITHIN, WITHOUT, ZONE,
    // YEAR, DAYS and so on.
    UNIT
}

query : withClause? queryBody orderBy? limits? ;

withClause : WITH RECURSIVE? commonTable (',' commonTable)* ;

commonTable : name columnNames? AS (NOT? MATERIALIZED)? '(' query ')' ;

queryBody
    : queryBody operator=INTERSECT quantifier? queryBody                                          # setOperation
    | queryBody operator=(UNION | EXCEPT | MINUS) quantifier? (BY NAME)? queryBody                # setOperation
    | (selectClause fromClause? | fromClause selectClause?) (WHERE where=expression)? groupBy?
      (HAVING having=expression)? windowClause? (QUALIFY qualify=expression)? windowClause? (USING SAMPLE sample)?   # selection
    | values                                                                                      # valuesBody
    | TABLE qualifiedName                                                                         # tableBody
    | PIVOT tablePrimary ON pivotKey (',' pivotKey)* (USING aliased (',' aliased)*)? (GROUP BY name (',' name)*)?   # pivotBody
    | UNPIVOT tablePrimary ON (star | aliased (',' aliased)*) (INTO NAME key=name (VALUE | VALUES) value+=name (',' value+=name)*)?   # unpivotBody
    | '(' query ')'                                                                               # nestedBody
    ;

quantifier : ALL | DISTINCT ;

values : VALUES expression (',' expression)* ','? ;

selectClause : SELECT (ALL | DISTINCT (ON '(' expressions ')')?)? selectItem (',' selectItem)* ','? ;

selectItem : star | aliased ;

aliased : name ':' expression | expression (AS (label | STRING) | name)? ;

star : (qualifiedName '.')? '*' ((EXCLUDE | EXCEPT) exclusions)? (REPLACE replaced=replacements)? (RENAME renamed=replacements)?
       (NOT? (operator=(LIKE | ILIKE | GLOB) | operator=SIMILAR TO) STRING)? ;

exclusions : qualifiedName | '(' qualifiedName (',' qualifiedName)* ','? ')' ;

replacements : replacement | '(' replacement (',' replacement)* ','? ')' ;

replacement : expression AS label ;

fromClause : FROM table (',' table)* ','? ;

table
    : table (CROSS | NATURAL joinType? | POSITIONAL) JOIN tablePrimary alias? tableSample?        # join
    | table ASOF? joinType? JOIN table (ON expression | USING columnNames)                        # join
    | table LATERAL VIEW OUTER? call name AS? name (',' name)*                                    # lateralView
    | table PIVOT '(' aliased (',' aliased)* FOR pivotColumn+ (GROUP BY name (',' name)*)? ')' alias?   # pivot
    | table UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' (value=name | columnNames) FOR key=name IN '(' (star | aliased (',' aliased)* ','?) ')' ')' alias?   # unpivot
    | tablePrimary alias? tableSample?                                                            # aliasedTable
    ;

tableSample : TABLESAMPLE sample alias? ;

sample : (method=name? '(' sampleSize ')' | sampleSize ('(' method=name (',' seed=INTEGER)? ')')?) (REPEATABLE '(' seed=INTEGER ')')? ;

sampleSize : (INTEGER | DECIMAL) (percent=('%' | PERCENT) | ROWS)? ;

joinType : INNER | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI) ;

pivotColumn : operand IN '(' (query | aliased (',' aliased)* ','?) ')' ;

pivotKey : pivotColumn | operand ;

tablePrimary
    : STRING                                                                                      # fileTable
    | PARAMETER                                                                                   # fileTable
    | VALUES valuesRow (',' valuesRow)*                                                           # valuesTable
    | LATERAL? call (WITH ORDINALITY)?                                                            # functionTable
    | qualifiedName                                                                               # namedTable
    | LATERAL? '(' query ')'                                                                      # queryTable
    | '(' description ')'                                                                         # describedTable
    | '(' table ')'                                                                               # nestedTable
    ;

description
    : (DESCRIBE | DESC) (query | TABLE? tablePrimary)                                             # describe
    | SUMMARIZE (query | TABLE? tablePrimary)                                                     # summarize
    ;

valuesRow : '(' expressions ')' ;

alias : (AS label | name) columnNames? ;

columnNames : '(' label (',' label)* ','? ')' ;

groupBy : GROUP BY (ALL | grouping (',' grouping)* ','? (WITH trailing=(ROLLUP | CUBE))?) ;

grouping
    : kind=(ROLLUP | CUBE) '(' expressions ')'
    | GROUPING SETS '(' grouping (',' grouping)* ','? ')'
    | '(' ')'
    | expression
    ;

windowClause : WINDOW name AS window (',' name AS window)* ;

window : '(' name? (PARTITION BY expressions)? orderBy? frame? ')' ;

frame : unit=(ROWS | RANGE | GROUPS) (BETWEEN bound AND bound | bound) (EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS))? ;

bound : CURRENT ROW | (UNBOUNDED | operand) (PRECEDING | FOLLOWING) ;

orderBy : ORDER BY sortItem (',' sortItem)* ','? ;

sortItem : (ALL | expression) (ASC | DESC)? (NULLS (FIRST | LAST))? ;

limits : limit offset? | offset limit? ;

limit : LIMIT (ALL | operand) | FETCH (FIRST | NEXT) operand? (ROW | ROWS) ONLY ;

offset : OFFSET operand (ROW | ROWS)? ;
