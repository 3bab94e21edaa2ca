// Statements that define, change or call stored and script-local objects.
parser grammar Catalog;

catalogStatement
    : 'USE' ('DATABASE' | schema='SCHEMA')? objectName                                                    # use
    | 'CREATE' kind=('DATABASE' | 'SCHEMA') ifNotExists? objectName                                       # createContainer
    | 'CREATE' 'TABLE' ifNotExists? objectName ('(' tableElement (',' tableElement)* ','? ')')? layout
      ('AS' query)?                                                                                       # createTable
    | 'CREATE' 'CLUSTERED' 'INDEX' ifNotExists? name 'ON' objectName sortedColumns layout                 # createIndex
    | ( 'CREATE' 'STATISTICS' ifNotExists? name 'ON' objectName '(' names ')'
      | 'UPDATE' 'STATISTICS' ifExists? name 'ON' objectName) 'WITH' properties                           # statistics
    | ( 'CREATE' 'EXTERNAL' 'TABLE' ifNotExists? objectName '(' columns ')' 'FROM' objectName 'LOCATION' expression
      | 'CREATE' 'DATA' 'SOURCE' ifNotExists? objectName 'FROM' RESERVED 'WITH' '(' properties ')'
      | 'ALTER' 'DATA' 'SOURCE' objectName 'SET' properties
      | ('CREATE' | 'ALTER') 'CREDENTIAL' ifNotExists? objectName 'WITH' properties)                      # external
    | ('CREATE' | local='DECLARE') definition                                                             # define
    | ('CREATE' | 'DECLARE') 'ASSEMBLY' ifNotExists? objectName 'FROM' expression
      ('WITH' ('ADDITIONAL' 'FILES' | name) '=' '(' assemblyFile (',' assemblyFile)* ')')?                # createAssembly
    | 'DROP' droppable ifExists? objectName ('ON' objectName)?                                            # drop
    | 'ALTER' 'TABLE' objectName alteration                                                               # alter
    | 'RENAME' 'TABLE' objectName 'TO' objectName                                                         # rename
    | 'RETURN'                                                                                            # leave
    | 'TRUNCATE' 'TABLE' objectName partitions?                                                           # truncate
    | 'INSERT' 'INTO'? objectName ('(' names ')')? placement? (values | query)                            # insert
    | 'IMPORT' 'PACKAGE' objectName callArguments? ('AS' name)?                                           # importPackage
    | 'EXPORT' (system='SYSTEM'? 'ASSEMBLY' objectName | 'CONST'? VARIABLE type? '=' expression)          # export
    | 'DEPLOY' 'RESOURCE' expressions                                                                     # deploy
    | ('(' VARIABLE (',' VARIABLE)* ')' '=')? objectName callArguments                                    # call
    ;

definition
    : kind='VIEW' ifNotExists? objectName 'AS' query
    | kind='TYPE' ifNotExists? objectName 'AS' tableType
    | kind='FUNCTION' ifNotExists? objectName parameters 'RETURNS' (result | '(' result (',' result)* ')') body
    | kind=('PROCEDURE' | 'PACKAGE') ifNotExists? objectName parameters? body
    ;

droppable
    : 'DATABASE' | 'SCHEMA' | 'TABLE' | 'EXTERNAL' 'TABLE' | 'VIEW' | 'FUNCTION' | 'PROCEDURE' | 'TYPE' | 'PACKAGE'
    | 'ASSEMBLY' | 'STATISTICS' | 'INDEX' | 'CREDENTIAL' | 'DATA' 'SOURCE'
    ;

ifNotExists : 'IF' 'NOT' 'EXISTS' ;

ifExists : 'IF' 'EXISTS' ;

objectName : VARIABLE | name ('.' '.'? name)* ('.' VARIABLE)? ;

tableElement : name type | 'INDEX' name 'CLUSTERED' sortedColumns layout ;

columns : name type (',' name type)* ;

sortedColumns : '(' sortItem (',' sortItem)* ')' ;

layout : division* ;

division : (partitioned='PARTITIONED' | 'DISTRIBUTED' | 'DISTRIBUTE') 'BY'? scheme ('INTO' expression)? ;

scheme : (spread='RANGE' | 'DIRECT'? spread='HASH' | 'BUCKETS')? sortedColumns ('HASH' sortedColumns)? | 'ROUND' 'ROBIN' ;

properties : property (',' property)* ;

property
    : (RESERVED | 'CREDENTIAL' | name) ('=' ('ON' | RESERVED | '(' (type (',' type)*)? ')' | expression))?
    ;

alteration
    : 'REBUILD'
    | add='ADD' ('COLUMN' columns | ifNotExists? partitions)
    | 'DROP' ('COLUMN' names | ifExists? partitions)
    ;

partitions : 'PARTITION' row (',' 'PARTITION' row)* ;

placement : 'PARTITION' row | byValue='ON' 'INTEGRITY' 'VIOLATION' ('IGNORE' | 'MOVE' 'TO' 'PARTITION' row) ;

parameters : '(' (parameter (',' parameter)*)? ')' ;

parameter : VARIABLE (tableType | localType=VARIABLE | type) ('=' expression)? ;

result : VARIABLE (tableType | objectName)? ;

tableType : 'TABLE' '(' columns ')' ;

body : 'AS'? 'BEGIN' terminated* 'END' ;

assemblyFile : expression ('AS' expression)? ;

callArguments : '(' (callArgument (',' callArgument)*)? ')' ;

callArgument : 'DEFAULT' | expression | '(' query ')' ;
