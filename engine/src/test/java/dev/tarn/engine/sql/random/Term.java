package dev.tarn.engine.sql.random;

/** An expression or a column. */
record Term(String text, Domain domain) {}
