package dev.tarn.core.type;

/** Whose types the columns of a file are given, and whose rules its values are read by. */
public enum TypeSystem {
    C_SHARP,
    SQL
}
