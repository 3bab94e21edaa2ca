// Statements and queries. Catalog.g4 has the statements about stored objects, and CSharp.g4 the expressions.
grammar Usql;

import Catalog, CSharp;

@lexer::members {
    private final dev.tarn.parser.lexing.Brackets brackets = new dev.tarn.parser.lexing.Brackets();

    @Override
    public void emit(Token token) {
        brackets.passed(token);
        super.emit(token);
    }
}

// A script is parsed one of these at a time, so that a mistake in one hides none in the next.
terminated : (statement hints?)? ';' ;

statement
    : 'DECLARE' (constant='CONST' | external='EXTERNAL')? VARIABLE type? '=' expression           # declare
    | VARIABLE '=' query                                                                          # assign
    | 'OUTPUT' rowset 'TO' expression ('EXPIRATION' expiry=expression)? (orderBy fetch?)? 'USING' format                            # output
    | 'IF' branch ('ELSEIF' branch)* ('ELSE' terminated*)? 'END'                                  # choice
    | 'RAISE' (error='ERROR' | 'WARNING') expression                                              # raise
    | 'ASSERT' condition=expression ('ON' rowset)? ('AS' message=expression)?                     # assertion
    | 'SET' SYSTEM_VARIABLE '=' expression                                                        # setting
    | 'USING' (name '=')? type                                                                    # using
    | 'REFERENCE' system='SYSTEM'? 'ASSEMBLY' objectName                                          # assemblyReference
    | catalogStatement                                                                            # catalog
    ;

branch : expression 'THEN' terminated* ;

hints : 'OPTION' '(' hint (',' hint)* ')' ;

hint : (RESERVED | name | 'PARTITION') ('(' name (',' name)* ')')? ('=' expression | '(' expression ')')? ;

query : setQuery (orderBy fetch?)? sample? ;

setQuery
    : primaryQuery                                                       # singleQuery
    | setQuery operator='INTERSECT' setOptions setQuery                  # setOperation
    | setQuery outer='OUTER'? operator=('UNION' | 'EXCEPT') setOptions setQuery  # setOperation
    ;

setOptions
    : ('DISTINCT' | all='ALL')? (byName='BY' 'NAME' (on='ON' '(' (star='*' | name (',' name)* (',' star='*')?) ')')?)?
      ('WITH' 'DISJOINT' '(' names ')')?
    ;

primaryQuery
    : 'EXTRACT' extracted (',' extracted)* 'FROM' expression (',' expression)*
      ('SORTED' 'BY' sortItem (',' sortItem)*)? columnHints 'USING' format                        # extract
    | 'EXTRACT' '*' (',' extracted)* 'FROM' expression (',' expression)* ('USING' format)?        # extractAll
    | 'SELECT' (distinct='DISTINCT' | 'ALL')? selectItem (',' selectItem)* 'FROM' source
      ('WHERE' where=expression)? ('GROUP' 'BY' expressions)? ('HAVING' having=expression)?       # select
    | 'SAMPLE' source sampler ('WITH' 'WEIGHT' 'AS' name)?                                        # sampleQuery
    | ( operator='PROCESS' source
      | operator='REDUCE' source presort? ('ALL' | 'ON' expressions) presort?
      | operator='COMBINE' source presort? 'WITH' source rightSort=presort? 'ON' expression)
      'PRODUCE' produced (',' produced)* columnHints 'USING' format                             # userOperator
    | rowset                                                                                      # rowsetQuery
    ;

extracted : name (type | '=' expression) | objectName '.' '*' ;

produced : name type? | objectName '.' '*' ;

presort : 'PRESORT' sortItem (',' sortItem)* ;

columnHints : columnHint* ;

columnHint : (readOnly='READONLY' | 'REQUIRED') ('*' | expressions) ;

rowset
    : VARIABLE                                                    # rowsetVariable
    | '(' query ')'                                               # subquery
    | 'EXTERNAL' objectName ('LOCATION' | execute='EXECUTE') expression # externalRowset
    | objectName callArguments?                                   # storedRowset
    ;

selectItem
    : ((name | VARIABLE) '.')? '*'   # allColumns
    | expression ('AS' name)?        # selectedValue
    ;

source
    : rowset ('AS' name)?                                                                   # namedSource
    | '(' values ')' derivedTable                                                           # valuesSource
    | '(' source ')'                                                                        # nestedSource
    // First, so that its right side takes in no later join.
    | source 'CROSS' joinHints operator='JOIN' source                                       # join
    | source ('INNER' | side=('LEFT' | 'RIGHT' | 'FULL') 'OUTER'? | outer='OUTER')? joinHints
      operator=('JOIN' | 'SEMIJOIN' | 'ANTISEMIJOIN') source 'ON' expression                # join
    | source ('CROSS' | outer='OUTER') 'APPLY'
      ('EXPLODE' '(' expression ')' | values | '(' values ')' | 'USING'? applier=expression)
      derivedTable columnHints                                                              # apply
    | source 'PIVOT' '(' expression 'FOR' postfix 'IN' '(' pivoted (',' pivoted)* ')' ')' 'AS' name  # pivot
    | source 'UNPIVOT' ((include='INCLUDE' | 'EXCLUDE') 'NULLS')?
      '(' name 'FOR' name 'IN' '(' expressions ')' ')' 'AS' name                            # unpivot
    | source sample                                                                         # sampledSource
    ;

joinHints
    : spread=('PAIR' | 'BROADCASTLEFT' | 'BROADCASTRIGHT' | 'SERIAL' | 'FULLCROSS')?
      ('HASH' | 'MERGE' | 'LOOP' | 'INDEXLOOKUP')?
    ;

values : 'VALUES' row (',' row)* ;

row : '(' expressions ')' ;

derivedTable : 'AS' name ('(' derivedColumn (',' derivedColumn)* ')')? ;

derivedColumn : name type? ;

pivoted : expression 'AS' name ;

sample : 'SAMPLE' method=('ANY' | 'UNIFORM') '(' expression ')' ;

sampler : (method='UNIFORM' | 'ON' keys=expressions method=('UNIVERSE' | 'DISTINCT')) '(' amounts=expressions ')' ;

orderBy : 'ORDER' 'BY' sortItem (',' sortItem)* ;

sortItem : expression ('ASC' | descending='DESC')? ;

fetch
    : 'OFFSET' offset=postfix ('ROW' | 'ROWS') ('FETCH' ('FIRST' | 'NEXT')? count=postfix ('ROW' | 'ROWS')? 'ONLY'?)?
    | 'FETCH' ('FIRST' | 'NEXT')? count=postfix ('ROW' | 'ROWS')? 'ONLY'?
    ;

format : expression ;

names : name (',' name)* ;

TYPE_KEYWORD
    : 'bool' | 'char' | 'byte' | 'sbyte' | 'short' | 'ushort' | 'int' | 'uint' | 'long' | 'ulong'
    | 'float' | 'double' | 'decimal' | 'string' | 'object'
    ;

// U-SQL reserves these whether it uses them or not.
RESERVED : [A-Z] [A-Z] [A-Z]+ | 'DO' ;

VERBATIM_STRING : '@"' (~'"' | '""')* '"' ;
INTERPOLATED_STRING
    : '$"' (~["\\{\r\n] | '\\' ~[\r\n] | '{{' | HOLE)* '"'
    | '$@"' (~["{] | '""' | '{{' | HOLE)* '"'
    ;
SYSTEM_VARIABLE : '@@' WORD ;
VARIABLE : '@' WORD ;
IDENTIFIER : WORD ;
QUOTED_IDENTIFIER : '[' {brackets.opensName(_input)}? (~[\]\r\n] | ']]')+ ']' ;
INTEGER : ([0-9]+ | '0' [xX] [0-9a-fA-F]+) ([uU] [lL]? | [lL] [uU]?)? ;
REAL : [0-9]* '.' [0-9]+ EXPONENT? [fFdDmM]? | [0-9]+ (EXPONENT [fFdDmM]? | [fFdDmM]) ;
CHARACTER : '\'' (~['\\\r\n] | '\\' ~[\r\n])* '\'' ;
STRING : '"' (~["\\\r\n] | '\\' ~[\r\n])* '"' ;

SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;
OPEN_COMMENT : '/*' ;
SQL_NOT_EQUAL : '<>' ;

// Leaves every fault to the parser, which can say what it expected.
STRAY : . ;

fragment WORD : [\p{L}_] [\p{L}\p{Mn}\p{Mc}\p{Nd}_]* ;
fragment EXPONENT : [eE] [+-]? [0-9]+ ;
// Braces inside a hole nest four deep. A rule that recursed would take the lexer quadratic time.
fragment HOLE : '{' IN_HOLE (IN_HOLE | BRACES_4)* '}' ;
fragment BRACES_4 : '{' (IN_HOLE | BRACES_3)* '}' ;
fragment BRACES_3 : '{' (IN_HOLE | BRACES_2)* '}' ;
fragment BRACES_2 : '{' (IN_HOLE | '{' IN_HOLE* '}')* '}' ;
fragment IN_HOLE : ~[{}"] | STRING ;
