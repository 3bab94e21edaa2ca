package dev.tarn.engine.sql.suite;

/** How the two engines' outcomes of one query compare. */
enum Verdict {
    SAME,
    /** The same rows and types, under other column names. */
    OTHER_NAMES,
    /** The same rows, in another order than DuckDB's after an ORDER BY, which may have left ties. */
    OTHER_ORDER,
    /** The same values, with other types. */
    OTHER_TYPES,
    DIFFERENT,
    BOTH_REFUSE,
    TARN_REFUSES,
    DUCKDB_REFUSES,
    CRASH,
    TIMEOUT,
    /** It reaches outside the database, has no fixed answer, is too large, or reads a table that could not be made or handed over. */
    SKIPPED;

    boolean isSettled() {
        return this == SAME || this == BOTH_REFUSE || this == SKIPPED;
    }
}
