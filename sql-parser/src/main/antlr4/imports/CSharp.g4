// C# expressions, with U-SQL's additions to them.
parser grammar CSharp;

expressions : expression (',' expression)* ;

expression
    : (name | '(' (lambdaParameter (',' lambdaParameter)*)? ')') '=>' (block | expression)  # lambda
    | fromClause queryBody                                                                  # linq
    | operation ('?' expression ':' expression)?                                            # conditional
    ;

// From the tightest binding to the loosest.
operation
    : term                                                     # singleTerm
    | 'NOT' operation                                          # not
    | operation operator='AND' operation                       # logical
    | operation operator='OR' operation                        # logical
    | <assoc=right> operation operator='??' operation          # logical
    ;

term
    : unary                                                    # operand
    | term operator=('*' | '/' | '%') term                     # binary
    | term operator=('+' | '-') term                           # binary
    | term (operator='<<' | shiftRight='>' '>') term           # binary
    | term operator=('<' | '<=' | '>' | '>=') term             # binary
    | term operator=('is' | 'as') type                         # typeTest
    | term operator=('==' | '!=') term                         # binary
    | term 'IS' negated='NOT'? ('NULL' | 'null')               # isNull
    | term negated='NOT'? 'IN' ('(' expressions ')' | array=VARIABLE)             # inList
    | term negated='NOT'? 'BETWEEN' term 'AND' term            # between
    // An operator of its own, since a pattern that did not end its alternative would take in a following && or ||.
    | term 'ESCAPE' unary                                      # escaped
    | term negated='NOT'? 'LIKE' term                          # like
    | term operator='&' term                                   # binary
    | term operator='^' term                                   # binary
    | term operator='|' term                                   # binary
    | term operator='&&' term                                  # binary
    | term operator='||' term                                  # binary
    ;

// As in C#, "(x) - 1" is a cast only when x is a keyword.
unary
    : operator=('-' | '+') unary                               # signed
    | unsigned                                                 # notSigned
    ;

unsigned
    : operator=('!' | '~') unary                               # inverted
    | '(' TYPE_KEYWORD nullable='?'? ')' unary                 # keywordCast
    | '(' type ')' unsigned                                    # namedCast
    | postfix                                                  # plain
    ;

postfix : primary accessor* ;

accessor
    : conditional='?'? '.' member=memberName (typeArguments arguments)?
    | conditional='?'? '[' expressions ']'
    | arguments
    ;

memberName : name | RESERVED | VARIABLE | 'EXISTS' | 'ASSERT' ;

primary
    : value=(INTEGER | REAL | CHARACTER | STRING | VERBATIM_STRING | 'true' | 'false' | 'null' | 'NULL')  # literal
    | INTERPOLATED_STRING                                                                   # interpolated
    | function=( 'COUNT' | 'SUM' | 'AVG' | 'MIN' | 'MAX' | 'ARRAY_AGG' | 'MAP_AGG' | 'ANY_VALUE' | 'AGG'
               | 'STDEV' | 'STDEVP' | 'VAR' | 'VARP' | 'ROW_NUMBER' | 'RANK' | 'DENSE_RANK' | 'NTILE'
               | 'CUME_DIST' | 'PERCENT_RANK' | 'LAG' | 'LEAD' | 'FIRST_VALUE' | 'LAST_VALUE'
               | 'PERCENTILE_CONT' | 'PERCENTILE_DISC')
      typeArguments? '(' (distinct='DISTINCT'? expressions | '*')? ')'
      ('WITHIN' 'GROUP' '(' orderBy ')')? window?                                           # aggregate
    | keyword=('checked' | 'unchecked' | 'CSHARP') '(' expression ')'                       # overflowScope
    | keyword=('default' | 'typeof') '(' type ')'                                           # ofType
    | 'CASE' subject=expression? caseArm+ ('ELSE' otherwise=expression)? 'END'              # caseOf
    | 'new' (type? bracket='[' size=expression? ']' initializer? | type arguments initializer? | type initializer)  # creation
    | 'new' '{' (anonymousMember (',' anonymousMember)* ','?)? '}'                          # anonymous
    | (name | TYPE_KEYWORD | 'SQL' | 'FILE' | 'PARTITION')                                  # reference
    | (VARIABLE | SYSTEM_VARIABLE)                                                          # variable
    | '(' expression ')'                                                                    # parenthesized
    ;

window
    : 'OVER' '(' ('PARTITION' 'BY' expressions)? orderBy?
      ('ROWS' (frameBound | 'BETWEEN' frameBound 'AND' frameBound))? ')'
    ;

frameBound : 'CURRENT' 'ROW' | (unbounded='UNBOUNDED' | postfix) (preceding='PRECEDING' | 'FOLLOWING') ;

caseArm : 'WHEN' expression 'THEN' expression ;

arguments : '(' (argument (',' argument)*)? ')' ;

argument : (label=name ':')? (('out' | 'ref') variable=name | expression) ;

// In an interpolated string, after the opening brace.
hole : expression (',' | ':' | '}') ;

initializer : '{' (element (',' element)* ','?)? '}' ;

element : expression | '{' expressions '}' | name '=' expression ;

anonymousMember : (name '=')? expression ;

lambdaParameter : type? name ;

fromClause : 'from' type? name 'in' expression ;

queryBody : queryClause* ('select' selected=expression | 'group' selected=expression 'by' key=expression) ('into' name queryBody)? ;

queryClause
    : fromClause                                                                               # queryFrom
    | 'let' name '=' expression                                                                # queryLet
    | 'where' expression                                                                       # queryWhere
    | 'join' type? name 'in' expression 'on' expression 'equals' expression ('into' name)?     # queryJoin
    | 'orderby' ordering (',' ordering)*                                                       # queryOrder
    ;

ordering : expression ('ascending' | descending='descending')? ;

block : '{' step* '}' ;

step
    : block                                                                    # nestedBlock
    | 'return' expression ';'                                                  # returnStep
    | 'throw' expression ';'                                                   # throwStep
    | keyword=('break' | 'continue') ';'                                       # jumpStep
    | 'if' '(' expression ')' step ('else' step)?                              # ifStep
    | 'while' '(' expression ')' step                                          # whileStep
    | 'for' '(' first=action? ';' expression? ';' next=action? ')' step        # forStep
    | 'foreach' '(' type name 'in' expression ')' step                         # forEachStep
    | 'try' block catchClause+                                                 # tryStep
    | action? ';'                                                              # actionStep
    ;

action
    : type declarator (',' declarator)*                                              # declaration
    | postfix operator=('=' | '+=' | '-=' | '*=' | '/=' | '%=') expression           # assignment
    | (postfix operator=('++' | '--') | operator=('++' | '--') postfix)              # increment
    | postfix                                                                        # effect
    ;

declarator : name ('=' expression)? ;

catchClause : 'catch' ('(' type name? ')')? block ;

type : (TYPE_KEYWORD | (name | 'SQL') ('.' memberName)*) typeArguments? nullable='?'? ranks+=rank* ;

rank : '[' ']' ;

typeArguments : '<' type (',' type)* '>' ;

// The words of C#'s query syntax are keywords only within it.
name
    : IDENTIFIER | QUOTED_IDENTIFIER
    | 'from' | 'let' | 'where' | 'join' | 'on' | 'equals' | 'into' | 'orderby' | 'ascending' | 'descending'
    | 'select' | 'group' | 'by'
    ;
