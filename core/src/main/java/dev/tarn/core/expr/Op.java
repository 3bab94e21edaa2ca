package dev.tarn.core.expr;

/**
 * The operations of an expression. Each has its C# meaning, with nulls lifted as C# lifts them. A comparison, {@link #IN},
 * {@link #AND} or {@link #OR} whose type is nullable has SQL's three values instead.
 */
public enum Op {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    BIT_AND("&"),
    BIT_OR("|"),
    XOR("^"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    AND("&&"),
    OR("||"),
    COALESCE("??"),
    NEGATE("-"),
    NOT("!"),
    COMPLEMENT("~"),
    CAST("cast"),
    CONDITIONAL("?:"),
    /** The text, the rows or the elements of each operand, one after another. */
    CONCAT("string.Concat"),
    /** The text of each element of the second operand, with the first operand between them. */
    JOIN("string.Join"),
    /** Whether the first operand equals any of the others, which are constants. */
    IN("IN"),
    /** Whether an object is a value of the type of the second operand, a constant. */
    IS("is"),
    /** The value without what equality ignores: a decimal's scale or a DateTime's kind. */
    KEY("key"),

    /**
     * Its operand, for a column that only {@link #UNSTASH} reads. That keeps what any other column forgets: the sign of a
     * zero, and half a surrogate pair.
     */
    STASH("stash"),
    UNSTASH("unstash"),
    /** The operands, encoded one after another, as the content of an array, a map or rows. */
    PACK("pack"),
    /** A double from 0 up to 1: random if there are no operands, and otherwise given by the hash of the one. */
    FRACTION("fraction"),

    /** A member of the library, which the detail names. It can fail if it is checked. */
    CALL("call"),
    RANDOM_CALL("call"),
    /** A method, a constructor or a foreign expression of the script's own code, which the detail names. */
    USER_CALL("call"),
    /** An array of the operands. */
    VECTOR("new[]"),
    TUPLE("new"),
    /** The item of a tuple that the second operand numbers. */
    ITEM("item"),
    /** A local, its value, any calls to make for their effect, and the result. */
    LET("let"),
    /** The parameters as locals, and then the body. */
    LAMBDA("=>"),
    INVOKE("invoke"),
    /** The value of its operand, which is compiled apart. Only the compiler of expressions makes one. */
    PART("part"),

    // The statements in the body of a lambda.
    BLOCK("{}"),
    DECLARE("var"),
    ASSIGN("="),
    IF("if"),
    /** A condition, a body, and what runs after the body. */
    LOOP("for"),
    FOR_EACH("foreach"),
    BREAK("break"),
    CONTINUE("continue"),
    RETURN("return"),
    /** The detail is the exception's type, and the operand is its message. */
    THROW("throw"),
    /** A body, and then its handlers. */
    TRY("try"),
    /** The detail is the type of exception that it takes. */
    CATCH("catch");

    private final String symbol;

    Op(String symbol) {
        this.symbol = symbol;
    }

    /** Whether only its first operand is always worked out. */
    public boolean mayStopEarly() {
        return this == AND || this == OR || this == COALESCE || this == CONDITIONAL;
    }

    public boolean isComparison() {
        return compareTo(EQUAL) >= 0 && compareTo(GREATER_OR_EQUAL) <= 0;
    }

    public boolean isOrdering() {
        return isComparison() && this != EQUAL && this != NOT_EQUAL;
    }

    public boolean isStatement() {
        return compareTo(BLOCK) >= 0;
    }

    public String symbol() {
        return symbol;
    }
}
