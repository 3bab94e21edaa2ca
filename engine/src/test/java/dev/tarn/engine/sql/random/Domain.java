package dev.tarn.engine.sql.random;

import java.util.List;

/** A type, with so few values that they often meet. */
enum Domain {
    INTEGER("0", "1", "2", "3", "-1", "7"),
    VARCHAR("''", "'a'", "'ab'", "'B'", "'é'", "'2'"),
    BOOLEAN("true", "false"),
    DECIMAL("0.00", "1.50", "2.00", "-0.25", "3.00"),
    DOUBLE("0e0", "0.5e0", "2e0", "-1.25e0", "3e0"),
    DATE("DATE '2020-02-28'", "DATE '2020-02-29'", "DATE '2020-03-01'", "DATE '1969-12-31'");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> literals;

    Domain(String... literals) {
        this.literals = List.of(literals);
    }

    List<String> literals() {
        return literals;
    }

    String sqlName() {
        return this == DECIMAL ? "DECIMAL(12,2)" : name();
    }

    boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == DOUBLE;
    }
}
