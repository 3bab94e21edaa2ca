package dev.tarn.parser;

import java.util.Locale;

public enum ObjectKind {
    DATABASE,
    SCHEMA,
    TABLE,
    PARTITION,
    VIEW,
    FUNCTION,
    PROCEDURE,
    TYPE,
    PACKAGE,
    ASSEMBLY;

    public String noun() {
        return name().toLowerCase(Locale.ROOT);
    }
}
