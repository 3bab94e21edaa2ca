package dev.tarn.engine;

import java.util.Locale;

/** What a script is written in. */
public enum Language {
    USQL,
    SQL;

    /** SQL if the name ends in {@code .sql}. */
    public static Language ofName(String scriptName) {
        return scriptName.toLowerCase(Locale.ROOT).endsWith(".sql") ? SQL : USQL;
    }
}
