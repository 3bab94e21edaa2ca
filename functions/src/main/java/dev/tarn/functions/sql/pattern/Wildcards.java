package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;

/** LIKE, ILIKE and GLOB. */
public final class Wildcards {
    private static final int MISMATCH = -1;

    private Wildcards() {}

    @SqlFunction(value = "BOOLEAN like(VARCHAR text, VARCHAR pattern)", total = true)
    public static boolean like(Bytes text, Bytes pattern, CallSite site) {
        return site.prepared(1, pattern, source -> new LikePattern(source, LikePattern.NO_ESCAPE))
                .matches(text);
    }

    @SqlFunction(
            value = "BOOLEAN like|like_escape(VARCHAR text, VARCHAR pattern, VARCHAR escape)",
            doc = "`text LIKE pattern`, in which `%` is any text and `_` is any character.")
    public static boolean like(Bytes text, Bytes pattern, Bytes escape, CallSite site) {
        if (escape.length() > 1) {
            throw SqlErrors.invalid(
                    "The escape " + Excerpts.quote(escape.toString()) + " is not one ASCII character.",
                    "Use one such as '\\'.");
        }
        Bytes both = site.newResult().appendByte(escape.length()).append(escape).append(pattern);
        return site.prepared(
                        both,
                        key -> key.charAt(0) == 0
                                ? new LikePattern(key.substring(1), LikePattern.NO_ESCAPE)
                                : new LikePattern(key.substring(2), key.charAt(1)))
                .matches(text);
    }

    @SqlFunction(
            value = {
                "BOOLEAN ilike(VARCHAR text, VARCHAR pattern)",
                "BOOLEAN ilike|ilike_escape(VARCHAR text, VARCHAR pattern, VARCHAR escape)"
            },
            doc = "`text ILIKE pattern`, which is `LIKE` in any case.")
    public static Expr likeInAnyCase(Invocation call) {
        return call.call(
                "like",
                call.operands().stream()
                        .map(operand -> call.call("lower", operand))
                        .toArray(Expr[]::new));
    }

    /** As in DuckDB, it goes by bytes. Only the latest star is ever retried, as it can absorb whatever an earlier one could. */
    @SqlFunction(
            value = "BOOLEAN glob(VARCHAR text, VARCHAR pattern)",
            total = true,
            doc = "`text GLOB pattern`, with `*`, `?`, `[a-z]` and `[!a-z]`.")
    public static boolean glob(Bytes text, Bytes pattern) {
        int at = 0;
        int step = 0;
        int retryAt = 0;
        int retryStep = MISMATCH;
        while (true) {
            if (step < pattern.length() && pattern.array()[step] == '*') {
                retryStep = ++step;
                retryAt = at;
            } else if (at == text.length()) {
                return step == pattern.length();
            } else {
                step = consume(pattern, step, text.array()[at++] & 0xFF);
                if (step == MISMATCH) {
                    if (retryStep == MISMATCH) {
                        return false;
                    }
                    Footprint.ofThread().step();
                    at = ++retryAt;
                    step = retryStep;
                }
            }
        }
    }

    /** Where the pattern goes on if its element at {@code step} accepts the byte. */
    private static int consume(Bytes pattern, int step, int value) {
        byte[] bytes = pattern.array();
        int literal = bytes[step] == '\\' ? step + 1 : step;
        if (literal >= pattern.length()) {
            return MISMATCH;
        }
        if (bytes[step] == '[') {
            return consumeSet(pattern, step + 1, value);
        }
        return bytes[step] == '?' || (bytes[literal] & 0xFF) == value ? literal + 1 : MISMATCH;
    }

    private static int consumeSet(Bytes pattern, int from, int value) {
        byte[] bytes = pattern.array();
        boolean negated = bytes[from] == '!';
        int first = negated ? from + 1 : from;
        boolean found = false;
        int at = first;
        while (at < pattern.length()) {
            if (bytes[at] == ']' && at > first) {
                return found != negated ? at + 1 : MISMATCH;
            }
            int greatest = bytes[at + 1] == '-' ? at + 2 : at;
            found |= value >= (bytes[at] & 0xFF) && value <= (bytes[greatest] & 0xFF);
            at = greatest + 1;
        }
        return MISMATCH;
    }
}
