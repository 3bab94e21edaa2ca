package dev.tarn.functions.sql.time;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.TimePattern;
import dev.tarn.core.scalar.TimePatternParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times to and from text, by patterns such as {@code %d/%m/%Y}. */
@FiniteTimes
public final class TimeText {
    private static final String FIELDS =
            "Use %Y, %m, %d, %H, %M, %S and the other fields of strftime, and %% for the sign itself.";

    private TimeText() {}

    @SqlFunction(
            value = "VARCHAR strftime(TIMESTAMP time, VARCHAR pattern)",
            doc =
                    "The time as text. The pattern has %Y %y %m %b %B %d %j %a %A %u %w %G %V %U %W %H %I %p %M %S %g %f %z %Z, and %-d and the like for no padding.")
    public static Bytes format(long time, Bytes pattern, CallSite site) {
        return patternOf(pattern, site).append(site.newResult(), Days.of(time), Days.timeOfDay(time), 0, "");
    }

    @SqlFunction("VARCHAR strftime(DATE time, VARCHAR pattern)")
    public static Bytes formatDate(int date, Bytes pattern, CallSite site) {
        return patternOf(pattern, site).append(site.newResult(), date, 0, 0, "");
    }

    @SqlFunction("VARCHAR strftime(TIMESTAMPTZ time, VARCHAR pattern)")
    public static Bytes formatInstant(long instant, Bytes pattern, CallSite site) {
        long offset = Timestamps.clockOf(site).offsetAt(instant);
        return patternOf(pattern, site)
                .append(
                        site.newResult(),
                        Days.of(instant + offset),
                        Days.timeOfDay(instant + offset),
                        offset,
                        site.zone().getId());
    }

    @SqlFunction({
        "VARCHAR strftime(VARCHAR pattern, DATE time)",
        "VARCHAR strftime(VARCHAR pattern, TIMESTAMP time)",
        "VARCHAR strftime(VARCHAR pattern, TIMESTAMPTZ time)"
    })
    public static Expr formatCommuted(Invocation call) {
        return call.call("strftime", call.operand(1), call.operand(0));
    }

    @SqlFunction(
            value = {
                "TIMESTAMP strptime(VARCHAR text, VARCHAR pattern)",
                "TIMESTAMP strptime(VARCHAR text, VARCHAR[] patterns)"
            },
            doc =
                    "Reads text by a pattern of strftime, or by the first of several that fits. With %z or %Z it gives a TIMESTAMPTZ.")
    public static Expr parse(Invocation call) {
        Expr.Constant patterns = call.constant(1);
        boolean hasZone = false;
        for (String pattern : textsOf(Boxing.valueOf(patterns))) {
            try {
                hasZone |= TimePattern.of(pattern).hasZone();
            } catch (BadValue bad) {
                throw JobFailure.user(complaint(pattern, bad), FIELDS);
            }
        }
        return call.binder()
                .kernel("$" + call.name(), hasZone ? Type.TIMESTAMP_TZ : Type.TIMESTAMP, call.operand(0), patterns);
    }

    @SqlFunction(
            value = {
                "TIMESTAMP try_strptime(VARCHAR text, VARCHAR pattern)",
                "TIMESTAMP try_strptime(VARCHAR text, VARCHAR[] patterns)"
            },
            doc = "As strptime, but null for text that does not fit.")
    public static Expr tryParse(Invocation call) {
        return parse(call);
    }

    @SqlFunction("ANY $strptime(VARCHAR text, ANY patterns)")
    public static long parse(Bytes text, Object patterns, CallSite site) {
        Long time = tryParse(text, patterns, site);
        if (time == null) {
            throw SqlErrors.invalid(
                    Excerpts.quote(text.toString()) + " is not a time of the form " + Excerpts.list(textsOf(patterns))
                            + ".",
                    "Use try_strptime to get null for such text.");
        }
        return time;
    }

    @SqlFunction(value = "ANY $try_strptime(VARCHAR text, ANY patterns)", total = true)
    public static @Nullable Long tryParse(Bytes text, Object patterns, CallSite site) {
        List<TimePatternParser> parsers = site.state(call -> textsOf(patterns).stream()
                .map(pattern -> new TimePatternParser(
                        TimePattern.of(pattern),
                        call.resultType().kind() == Kind.TIMESTAMP_TZ ? call.zone() : ZoneOffset.UTC))
                .toList());
        for (TimePatternParser parser : parsers) {
            try {
                return parser.parse(text.array(), 0, text.length());
            } catch (BadValue bad) {
                // The next may fit.
            }
        }
        return null;
    }

    private static List<String> textsOf(@Nullable Object patterns) {
        return (patterns instanceof List<?> list ? list.stream() : Stream.of(patterns))
                .filter(Objects::nonNull)
                .map(Object::toString)
                .toList();
    }

    private static TimePattern patternOf(Bytes pattern, CallSite site) {
        return site.prepared(pattern, text -> {
            try {
                return TimePattern.of(text);
            } catch (BadValue bad) {
                throw SqlErrors.invalid(complaint(text, bad), FIELDS);
            }
        });
    }

    private static String complaint(String pattern, BadValue bad) {
        return "The pattern " + Excerpts.quote(pattern) + " " + bad.getMessage() + ".";
    }
}
