// Standard SQL. SqlQuery.g4 has the queries, and SqlExpression.g4 the expressions, names and tokens.
grammar Sql;

import SqlQuery, SqlExpression;

// A script is parsed one of these at a time, so that a mistake in one hides none in the next.
terminated : statement? (';' | EOF) ;

statement
    : query                                                                                       # select
    | COPY (qualifiedName columnNames? | '(' query ')') TO path=operand WITH? optionList?         # copy
    | CREATE (OR REPLACE)? temporary? TABLE (IF NOT EXISTS)? qualifiedName
      (columnDefinitions | columnNames)? (WITH optionList)? (AS query (WITH NO? DATA)?)?          # createTable
    | CREATE (OR REPLACE)? temporary? VIEW (IF NOT EXISTS)? qualifiedName columnNames? AS query   # createView
    | CREATE kind=(SCHEMA | DATABASE) (IF NOT EXISTS)? qualifiedName                              # createSchema
    | INSERT INTO TABLE? qualifiedName columnNames? (BY NAME)? query                              # insert
    | TRUNCATE TABLE? qualifiedName                                                               # truncate
    | DROP kind=(TABLE | VIEW | SCHEMA | DATABASE) (IF EXISTS)? qualifiedName CASCADE?            # drop
    | SHOW ALL? TABLES                                                                            # showTables
    | USE qualifiedName                                                                           # use
    | description                                                                                 # described
    | EXPLAIN ANALYZE? statement                                                                  # explain
    | SET (TIME ZONE | name ('=' | TO)) operand                                                   # setting
    ;

temporary : TEMP | TEMPORARY ;

columnDefinitions : '(' columnDefinition (',' columnDefinition)* ','? ')' ;

columnDefinition : name type (NOT NULL | NULL)? ;

optionList : '(' option (',' option)* ','? ')' ;

option : label '='? expression? ;
