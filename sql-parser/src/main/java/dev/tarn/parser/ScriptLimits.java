package dev.tarn.parser;

import java.util.Locale;

/** How large a script may be. Each limit keeps the time, the memory or the stack of a compile in bounds. */
public final class ScriptLimits {
    public static final int BYTES = 8 << 20;
    public static final int TOKENS = 1_000_000;
    static final int NUMBER_CHARACTERS = 1000;
    static final int BRACKETS = 1000;
    static final int TYPE_LEVELS = 100;
    static final int LEVELS = 10_000;

    private ScriptLimits() {}

    /** Says that {@code subject}, such as "The script has more tokens", than the limit. */
    public static ScriptError exceeded(Span span, String subject, int limit, String fix) {
        return new ScriptError(span, String.format(Locale.ROOT, "%s than the limit of %,d.", subject, limit), fix);
    }
}
