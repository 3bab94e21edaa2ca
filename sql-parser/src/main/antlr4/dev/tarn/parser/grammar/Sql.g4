// Standard SQL. SqlQuery.g4 has the queries, and SqlExpression.g4 the expressions, names and tokens.
grammar Sql;

import SqlQuery, SqlExpression;

// A script is parsed one of these at a time, so that a mistake in one hides none in the next.
terminated : statement? (';' | EOF) ;

statement
    : query                                                                                       # select
    | COPY (qualifiedName columnNames? | '(' query ')') TO path=operand WITH? optionList?         # copy
    | COPY INTO qualifiedName columnNames? FROM path=operand WITH? optionList?                    # copyInto
    | CREATE (OR REPLACE)? temporary? TABLE (IF NOT EXISTS)? qualifiedName (columnDefinitions | columnNames)?
      partitioning? (WITH optionList)? (AS query (WITH NO? DATA)?)?                               # createTable
    | CREATE (OR REPLACE)? temporary? VIEW (IF NOT EXISTS)? qualifiedName columnNames? AS query   # createView
    | CREATE kind=(SCHEMA | DATABASE) (IF NOT EXISTS)? qualifiedName                              # createSchema
    | ALTER TABLE (IF EXISTS)? qualifiedName alteration                                           # alterTable
    | INSERT (INTO | OVERWRITE INTO?) TABLE? qualifiedName columnNames? (BY NAME)? query          # insert
    | DELETE FROM changedTable (USING table (',' table)*)? (WHERE expression)?                    # delete
    | UPDATE changedTable SET assignments fromClause? (WHERE expression)?                         # update
    | MERGE INTO changedTable USING table (ON expression | USING columnNames) mergeClause+        # merge
    | ASSERT condition=expression (AS message=expression)?                                        # assertion
    | TRUNCATE TABLE? qualifiedName                                                               # truncate
    | DROP kind=(TABLE | VIEW | SCHEMA | DATABASE) (IF EXISTS)? qualifiedName CASCADE?            # drop
    | SHOW ALL? TABLES                                                                            # showTables
    | USE qualifiedName                                                                           # use
    | description                                                                                 # described
    | EXPLAIN ANALYZE? statement                                                                  # explain
    | SET (TIME ZONE | name ('=' | TO)) operand                                                   # setting
    ;

temporary : TEMP | TEMPORARY ;

columnDefinitions : '(' (check | columnDefinition) (',' (check | columnDefinition))* ','? ')' ;

columnDefinition : name type (NOT NULL | NULL | check)* ;

check : (CONSTRAINT name)? CHECK '(' expression ')' ;

partitioning : PARTITIONED BY columnNames ;

alteration
    : ADD (COLUMNS columnDefinitions | check | COLUMN? (IF NOT EXISTS)? columnDefinition)         # addition
    | DROP COLUMN? (IF EXISTS)? name                                                              # dropColumn
    | RENAME TO name                                                                              # renameTable
    | RENAME COLUMN? from=name TO to=name                                                         # renameColumn
    ;

changedTable : qualifiedName (AS? name)? ;

assignments : assignment (',' assignment)* ;

assignment : qualifiedName '=' expression ;

mergeClause : WHEN (MATCHED | NOT MATCHED (BY (SOURCE | TARGET))?) (AND expression)? THEN mergeAction ;

// With no values, an action takes all the source's columns.
mergeAction
    : verb=UPDATE (SET assignments | SET '*' | BY NAME)?
    | verb=INSERT (columnNames? VALUES valuesRow | '*' | BY NAME)?
    | verb=DELETE
    | verb=DO NOTHING
    ;

optionList : '(' option (',' option)* ','? ')' ;

option : label '='? expression? ;
