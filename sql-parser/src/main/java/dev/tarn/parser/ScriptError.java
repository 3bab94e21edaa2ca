package dev.tarn.parser;

import static java.util.Objects.requireNonNull;

/** A mistake in a script: where it is, what is wrong and what to do about it. */
public class ScriptError extends RuntimeException {
    private final transient Span span;
    private final String fix;
    private final String sqlFix;

    public ScriptError(Span span, String problem, String fix) {
        this(span, problem, fix, fix);
    }

    /** For code that serves both languages. A script in SQL is given the second fix. */
    public ScriptError(Span span, String problem, String fix, String sqlFix) {
        super(problem);
        this.span = span;
        this.fix = fix;
        this.sqlFix = sqlFix;
    }

    public Span span() {
        return span;
    }

    public String problem() {
        return requireNonNull(getMessage());
    }

    public String fix() {
        return fix;
    }

    public String sqlFix() {
        return sqlFix;
    }
}
