package dev.tarn.functions.sql.time;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.FiniteTimes;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The functions of Athena and Spark that format and parse times. Their patterns are turned into those of strftime. */
@FiniteTimes
public final class OtherPatterns {
    private static final Pattern MYSQL_PIECE = Pattern.compile("%.?", Pattern.DOTALL);
    private static final Map<String, String> MYSQL =
            pairs("%a=%a %b=%b %c=%-m %d=%d %e=%-d %f=%f %H=%H %h=%I %I=%I %i=%M %j=%j %k=%-H %l=%-I %M=%B %m=%m"
                    + " %p=%p %r=%I:%M:%S_%p %S=%S %s=%S %T=%T %v=%V %W=%A %x=%G %Y=%Y %y=%y %%=%%");

    private static final Pattern JAVA_PIECE = Pattern.compile("'(?:[^']|'')*+'|([A-Za-z])\\1*+|'");
    private static final Map<String, String> JAVA =
            pairs("yyyy=%Y y=%Y yy=%y M=%-m MM=%m MMM=%b MMMM=%B d=%-d dd=%d D=%-j DDD=%j E=%a EE=%a EEE=%a EEEE=%A"
                    + " H=%-H HH=%H h=%-I hh=%I m=%-M mm=%M s=%-S ss=%S SSS=%g SSSSSS=%f a=%p ''='");

    private OtherPatterns() {}

    @SqlFunction(
            value = "VARCHAR date_format|format_datetime(ANY time, VARCHAR pattern)",
            doc =
                    "The time as text, by a pattern of Athena's such as '%Y-%m-%d %H:%i', or of Spark's such as 'yyyy-MM-dd HH:mm'.")
    public static Expr format(Invocation call) {
        Expr time = call.type(0).kind() == Kind.STRING
                ? call.binder().cast(call.operand(0), Type.TIMESTAMP)
                : call.operand(0);
        return call.call("strftime", time, translate(call.constant(1)));
    }

    @SqlFunction(
            value = {
                "TIMESTAMP date_parse|parse_datetime(VARCHAR text, VARCHAR pattern)",
                "TIMESTAMP to_timestamp(VARCHAR text, VARCHAR pattern)"
            },
            doc = "Reads text by a pattern of date_format.")
    public static Expr parse(Invocation call) {
        return call.call("strptime", call.operand(0), translate(call.constant(1)));
    }

    @SqlFunction(
            value = "DATE to_date(VARCHAR text, VARCHAR pattern)",
            doc = "Reads a date by a pattern of date_format.")
    public static Expr parseDate(Invocation call) {
        return call.binder().cast(parse(call), Type.DATE);
    }

    @SqlFunction(
            value = {"DATE from_iso8601_date(VARCHAR text)", "TIMESTAMPTZ from_iso8601_timestamp(VARCHAR text)"},
            doc = "The text cast to that type.")
    public static Expr parseIso(Invocation call) {
        return call.binder().cast(call.operand(0), call.name().endsWith("date") ? Type.DATE : Type.TIMESTAMP_TZ);
    }

    @SqlFunction(
            value = {"VARCHAR to_iso8601(DATE time)", "VARCHAR to_iso8601(TIMESTAMP time)"},
            doc = "Text such as 2020-01-31 or 2020-01-31T13:14:15.678.")
    public static Expr formatIso(Invocation call) {
        return call.call(
                "strftime", call.operand(0), Expr.Constant.of(call.type(0).kind() == Kind.DATE ? "%x" : "%xT%X.%g"));
    }

    @SqlFunction(
            value = "BIGINT unix_timestamp(VARCHAR text, VARCHAR pattern)",
            doc = "The whole seconds since 1970 of text that is read by a pattern of date_format.")
    public static Expr parseSeconds(Invocation call) {
        return call.call("unix_timestamp", parse(call));
    }

    private static Expr translate(Expr.Constant pattern) {
        if (pattern.absent()) {
            return pattern;
        }
        boolean isMysql = pattern.text().contains("%");
        return Expr.Constant.of((isMysql ? MYSQL_PIECE : JAVA_PIECE)
                .matcher(pattern.text())
                .replaceAll(match -> {
                    String piece = match.group();
                    String field = piece.length() > 2 && piece.startsWith("'")
                            ? piece.substring(1, piece.length() - 1).replace("''", "'")
                            : (isMysql ? MYSQL : JAVA).get(piece);
                    if (field == null) {
                        throw JobFailure.user(
                                "Tarn does not know " + Excerpts.quote(piece) + " in the pattern "
                                        + Excerpts.quote(pattern.text()) + ".",
                                "Use strftime or strptime.");
                    }
                    return Matcher.quoteReplacement(field);
                }));
    }

    private static Map<String, String> pairs(String list) {
        return Arrays.stream(list.split(" ", -1))
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1].replace('_', ' ')));
    }
}
