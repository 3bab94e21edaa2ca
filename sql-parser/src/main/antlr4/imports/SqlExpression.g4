grammar SqlExpression;

expressions : expression (',' expression)* ','? ;

expression
    : operand                                                                                     # plain
    | expression NOT? BETWEEN operand AND operand                                                 # between
    | expression NOT? IN '(' query ')'                                                            # inQuery
    | expression NOT? IN operand                                                                  # inList
    | expression NOT? (operator=(LIKE | ILIKE | GLOB | RLIKE) | operator=SIMILAR TO) operand (ESCAPE operand)?   # like
    | expression NOT? operator=(LIKE | ILIKE) (ANY | SOME | ALL) '(' expressions ')'              # likeSeveral
    | expression comparator (ANY | SOME | ALL) '(' (query | expression) ')'                       # quantified
    | expression comparator expression                                                            # comparison
    | expression IS NOT? DISTINCT FROM expression                                                 # distinction
    | expression (IS NOT? value=(NULL | TRUE | FALSE | UNKNOWN) | value=(ISNULL | NOTNULL) | NOT value=NULL)   # test
    | NOT expression                                                                              # not
    | expression operator=AND expression                                                          # junction
    | expression operator=OR expression                                                           # junction
    ;

comparator : '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>' ;

operand
    : primary                                                                                     # simple
    | operator=('+' | '-' | '~') operand                                                          # unary
    | operand COLLATE qualifiedName                                                               # collation
    | operand AT TIME ZONE operand                                                                # atZone
    | operand operator=('^' | '**') operand                                                       # binary
    | operand operator=('*' | '/' | '//' | '%' | DIV) operand                                     # binary
    | operand operator=('+' | '-') operand                                                        # binary
    | operand (operator=('||' | '&' | '|' | '<<' | '->' | '->>' | '^@' | '@>' | '<@' | '&&')
              | operator='>' '>') operand                                                         # binary
    | operand operator=('~' | '~*' | '~~' | '~~*' | '!~' | '!~*' | '!~~' | '!~~*') operand        # match
    ;

primary
    : primary '[' expression ']'                                                                  # element
    | primary '[' from=expression? ':' (to=expression | '-')? (':' step=expression)? ']'          # slice
    | primary '::' type                                                                           # suffixCast
    | primary '.' label '(' arguments? ')'                                                        # chainedCall
    | primary '.' label                                                                           # member
    | (NULL | TRUE | FALSE | INTEGER | DECIMAL | REAL | STRING | HEX_STRING | PARAMETER)          # literal
    | INTERVAL (STRING | sign=('-' | '+')? (INTEGER | DECIMAL) | '(' expression ')') (UNIT (TO UNIT)?)?   # interval
    | CASE subject=expression? (WHEN when+=expression THEN then+=expression)+ (ELSE otherwise=expression)? END   # choice
    | (CAST | TRY_CAST) '(' expression AS type ')'                                                # cast
    | EXTRACT '(' (label | STRING) FROM expression ')'                                            # extraction
    | POSITION '(' operand IN operand ')'                                                         # positionIn
    | SUBSTRING '(' expression (FROM from=expression (FOR length=expression)? | FOR length=expression) ')'   # substringFrom
    | TRIM '(' (side=(BOTH | LEADING | TRAILING) (characters=expression? FROM)? | characters=expression? FROM) text=expression ')'   # trimFrom
    | OVERLAY '(' expression PLACING expression FROM expression (FOR expression)? ')'             # overlay
    | EXISTS '(' query ')'                                                                        # exists
    | columnSet                                                                                   # eachColumn
    | '#' INTEGER                                                                                 # numberedColumn
    | ARRAY '(' query ')'                                                                         # listQuery
    | ARRAY? '[' (expressions | unpacked)? ']'                                                    # list
    | '[' value=expression FOR name (',' name)? IN source=operand (IF condition=expression)? ']'  # comprehension
    | MAP '{' (expression ':' expression (',' expression ':' expression)* ','?)? '}'              # map
    | '{' structField (',' structField)* ','? '}'                                                 # struct
    | call (WITHIN GROUP '(' orderBy ')')? (FILTER '(' WHERE? expression ')')? (nullTreatment? OVER (name | window))?   # functionCall
    | name zoned? STRING                                                                          # typedLiteral
    | name                                                                                        # column
    | '(' query ')'                                                                               # subquery
    | '(' expressions ')'                                                                         # parenthesized
    ;

columnSet : COLUMNS '(' (star | argument) ')' ;

unpacked : '*' columnSet ;

structField : (label | STRING) ':' expression ;

call : (name | LEFT | RIGHT | GLOB | ILIKE | ISNULL | ARRAY) '(' (quantifier? arguments orderBy? nullTreatment? | orderBy | (qualifiedName '.')? all='*')? ')' ;

nullTreatment : (IGNORE | RESPECT) NULLS ;

arguments : argument (',' argument)* ','? ;

// Whether an arrow starts a lambda or reads JSON depends on the function, so the lexer tells.
argument
    : (name | '(' name (',' name)* ')') LAMBDA_ARROW expression                                   # lambda
    | LAMBDA name (',' name)* ':' expression                                                      # lambda
    | unpacked                                                                                    # unpackedArgument
    | (label (':=' | '=>'))? expression                                                           # valueArgument
    ;

// It only marks where a type ends. SqlTypes reads it.
type
    : (name | ARRAY | NULL) (PRECISION | VARYING)? ('(' typeParts ')')? zoned? ('[' INTEGER? ']')*
    | (ARRAY | MAP | name) {_input.LT(-1).getText().matches("(?i)array|map|struct")}? '<' typeParts '>'
    ;

typeParts : typePart (',' typePart)* ','? ;

typePart : INTEGER | (label ':'?)? type ;

zoned : (WITH | WITHOUT) TIME ZONE ;

qualifiedName : name ('.' label)* ;

name
    : IDENTIFIER | QUOTED_IDENTIFIER | UNIT | ADD | ALTER | ANALYZE | ASSERT | AT | BY | CASCADE | CHECK | COLUMN | COLUMNS
    | CONSTRAINT | COPY | CUBE | CURRENT | DATA | DATABASE | DELETE | DIV | DO | DROP | ESCAPE | EXCLUDE | EXISTS
    | EXPLAIN | EXTRACT | FILTER | FIRST | FOLLOWING | GROUPING | GROUPS | IF | IGNORE | INCLUDE | INSERT | INTERVAL
    | LAMBDA | LAST | MAP | MATCHED | MATERIALIZED | MERGE | NAME | NEXT | NO | NOTHING | NULLS | ORDINALITY | OTHERS
    | OVER | OVERLAY | OVERWRITE | PARTITION | PARTITIONED | PERCENT | POSITION | PRECEDING | PRECISION | RANGE
    | RECURSIVE | RENAME | REPEATABLE | REPLACE | RESPECT | RLIKE | ROLLUP | ROW | ROWS | SAMPLE | SCHEMA | SET | SETS
    | SHOW | SOURCE | SUBSTRING | TABLES | TARGET | TEMP | TEMPORARY | TIES | TIME | TRIM | TRUNCATE | UNBOUNDED
    | UNKNOWN | UPDATE | USE | VALUE | VALUES | VARYING | VIEW | WITHIN | WITHOUT | ZONE
    ;

// After AS or a dot, any word will do.
label
    : name | ALL | AND | ANTI | ANY | ARRAY | ASC | ASOF | BETWEEN | BOTH | CASE | CAST | COLLATE | CREATE | CROSS | DESC
    | DESCRIBE | DISTINCT | ELSE | END | EXCEPT | EXPORT_STATE | FALSE | FETCH | FOR | FROM | FULL | GLOB | GROUP | HAVING
    | ILIKE | IN | INNER | INTERSECT | INTO | IS | ISNULL | JOIN | LATERAL | LEADING | LEFT | LIKE | LIMIT | MINUS | NATURAL
    | NOT | NOTNULL | NULL | OFFSET | ON | ONLY | OR | ORDER | OUTER | PIVOT | PLACING | POSITIONAL | QUALIFY | RIGHT | SELECT
    | SEMI | SIMILAR | SOME | SUMMARIZE | TABLE | TABLESAMPLE | THEN | TO | TRAILING | TRUE | UNION | UNPIVOT | USING | WHEN
    | WHERE | WINDOW | WITH
    ;

// Keywords are lexed as these too, and told apart by a table, which starts faster than a lexer with a rule for each.
IDENTIFIER : LETTER (LETTER | [0-9$])* ;
QUOTED_IDENTIFIER : '"' (~'"' | '""')+ '"' | '`' (~'`' | '``')+ '`' ;
PARAMETER : '$' (LETTER | [0-9])+ ;

STRING : '\'' (~'\'' | '\'\'')* '\'' | [eE] '\'' (~['\\] | '\\' . | '\'\'')* '\'' | '$$' .*? '$$' ;
HEX_STRING : [xX] '\'' [0-9a-fA-F]* '\'' ;
INTEGER : DIGITS ;
DECIMAL : DIGITS '.' DIGITS? | '.' DIGITS ;
REAL : (DIGITS ('.' DIGITS?)? | '.' DIGITS) [eE] [+-]? [0-9]+ ;

// Such as 10L or 0x1F, which would otherwise be a number and its alias.
NUMBER_WITH_SUFFIX : (INTEGER | DECIMAL) LETTER (LETTER | [0-9])* ;

// Never lexed. It is a '->' that starts a lambda's body.
LAMBDA_ARROW : '\u0000->' ;

SPACE : [\p{White_Space}]+ -> skip ;
LINE_COMMENT : '--' ~[\r\n]* -> skip ;
COMMENT : '/*' .*? '*/' -> skip ;
OPEN_COMMENT : '/*' ;
STRAY : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;
fragment LETTER : [a-zA-Z_] | ~[\u0000-\u00A0\p{White_Space}] ;
