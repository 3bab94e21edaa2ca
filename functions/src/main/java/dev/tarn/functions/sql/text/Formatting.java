package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Structs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Fills templates with values. */
public final class Formatting {
    private static final Pattern BRACES = Pattern.compile(
            "\\{\\{|}}|\\{(?<place>\\d{1,9})?(?::(?:(?<fill>[^{}])?(?<align>[<>^]))?(?<sign>[-+ ])?(?<alternate>#)?(?<zeros>0)?(?<width>\\d{1,9})?(?<grouping>[,_'])?(?:\\.(?<precision>\\d{1,9}))?(?<type>[a-zA-Z])?)?}|[{}]");
    private static final Pattern PERCENTS = Pattern.compile(
            "%%|%(?:(?<place>[1-9]\\d{0,8})\\$)?(?<flags>[-+ #0,_']*+)(?<width>\\d{1,9})?(?:\\.(?<precision>\\d{1,9}))?[hl]{0,2}(?<type>[a-zA-Z])|%");
    private static final BigInteger UNSIGNED_RANGE = BigInteger.ONE.shiftLeft(Long.SIZE);

    private Formatting() {}

    /** Literal text, and then one of the values. */
    private record Piece(String before, int place, Placeholder placeholder, boolean unsigned) {}

    private record Template(List<Piece> pieces, String rest) {}

    @SqlFunction(
            value = {"VARCHAR format(VARCHAR template)", "VARCHAR format(VARCHAR template, ANY value...)"},
            doc = "Fills each `{}` with a value, as Python does: `{1}`, `{:>8}`, `{:05d}`, `{:,.2f}`.")
    public static Expr format(Invocation call) {
        return call.call("$format", call.operand(0), valuesOf(call));
    }

    @SqlFunction(
            value = {
                "VARCHAR printf|format_string(VARCHAR template)",
                "VARCHAR printf|format_string(VARCHAR template, ANY value...)"
            },
            doc = "Fills each `%` with a value, as C does: `%s`, `%-8s`, `%05d`, `%,.2f`.")
    public static Expr printf(Invocation call) {
        return call.call("$printf", call.operand(0), valuesOf(call));
    }

    private static Expr valuesOf(Invocation call) {
        return Structs.rowOf(call.operands().stream()
                .skip(1)
                .map(value -> call.binder().cast(value, shownAs(value.type())))
                .toList());
    }

    private static Type shownAs(Type type) {
        if (Coercion.isNumber(type)) {
            return Coercion.isInteger(type) ? Type.HUGEINT : Type.DOUBLE;
        }
        return type.kind() == Kind.BOOL ? type : Type.STRING;
    }

    @SqlFunction("VARCHAR $format(VARCHAR template, STRUCT values)")
    public static @Nullable Bytes format(Bytes template, List<?> values, CallSite site) {
        return values.contains(null)
                ? null
                : fill(site.prepared(template, text -> read(text, BRACES, Formatting::inBraces)), values, site);
    }

    @SqlFunction("VARCHAR $printf(VARCHAR template, STRUCT values)")
    public static @Nullable Bytes printf(Bytes template, List<?> values, CallSite site) {
        return values.contains(null)
                ? null
                : fill(site.prepared(template, text -> read(text, PERCENTS, Formatting::afterPercent)), values, site);
    }

    private static Bytes fill(Template template, List<?> values, CallSite site) {
        Bytes result = site.newResult();
        for (Piece piece : template.pieces()) {
            if (piece.place() >= values.size()) {
                throw SqlErrors.invalid(
                        "The template asks for more than the " + values.size() + " values that it is given.",
                        "Give a value for each placeholder.");
            }
            Object value = values.get(piece.place());
            if (value instanceof BigDecimal integer) {
                value = piece.unsigned() && integer.signum() < 0
                        ? integer.toBigInteger().mod(UNSIGNED_RANGE)
                        : integer.toBigInteger();
            }
            Failures.expectSize(result.append(piece.before())
                    .append(piece.placeholder().spell(value))
                    .length());
        }
        return result.append(template.rest());
    }

    private static Template read(String template, Pattern syntax, Function<Matcher, Placeholder> placeholderOf) {
        List<Piece> pieces = new ArrayList<>();
        var literal = new StringBuilder();
        boolean isPrintf = syntax.equals(PERCENTS);
        int done = 0;
        for (Matcher found = syntax.matcher(template); found.find(); done = found.end()) {
            literal.append(template, done, found.start());
            String text = found.group();
            if (text.length() == 1) {
                throw SqlErrors.invalid(
                        "The template cannot be read from " + Excerpts.quote(template.substring(found.start()))
                                + " on.",
                        "Write " + text + text + " for the sign itself.");
            }
            if (text.charAt(0) == text.charAt(1)) {
                literal.append(text.charAt(0));
            } else {
                int place = found.group("place") == null
                        ? pieces.size()
                        : Integer.parseInt(found.group("place")) - (isPrintf ? 1 : 0);
                pieces.add(new Piece(
                        literal.toString(),
                        place,
                        placeholderOf.apply(found),
                        isPrintf && "uxXo".contains(found.group("type"))));
                literal.setLength(0);
            }
        }
        return new Template(
                pieces, literal.append(template, done, template.length()).toString());
    }

    private static Placeholder inBraces(Matcher found) {
        return new Placeholder(
                Objects.requireNonNullElse(found.group("fill"), " "),
                textOf(found, "align"),
                textOf(found, "sign").replace("-", ""),
                found.group("alternate") != null,
                found.group("zeros") != null,
                NumberUtils.toInt(found.group("width"), 0),
                textOf(found, "grouping"),
                NumberUtils.toInt(found.group("precision"), -1),
                textOf(found, "type"));
    }

    private static Placeholder afterPercent(Matcher found) {
        String flags = found.group("flags");
        return new Placeholder(
                " ",
                flags.contains("-") ? "<" : ">",
                flags.contains("+") ? "+" : flags.contains(" ") ? " " : "",
                flags.contains("#"),
                flags.contains("0") && !flags.contains("-"),
                NumberUtils.toInt(found.group("width"), 0),
                flags.replaceAll("[^,_']", ""),
                NumberUtils.toInt(found.group("precision"), -1),
                found.group("type").replaceAll("[iu]", "d"));
    }

    private static String textOf(Matcher found, String group) {
        return Objects.requireNonNullElse(found.group(group), "");
    }

    @SqlFunction(
            value = "VARCHAR format_bytes|formatreadablesize(BIGINT bytes)",
            total = true,
            doc = "A size such as `1.5 KiB`.")
    public static String formatBytes(long bytes) {
        // Unsigned, for the sake of the least number.
        long size = Math.abs(bytes);
        int power = Math.min(5, (Long.SIZE - 1 - Long.numberOfLeadingZeros(size | 1)) / 10);
        String sign = bytes < 0 ? "-" : "";
        return power == 0
                ? sign + size + (size == 1 ? " byte" : " bytes")
                : sign + (size >>> (10 * power)) + "." + ((size >>> (10 * (power - 1))) % 1024 * 10 / 1024) + " "
                        + "KMGTP".charAt(power - 1) + "iB";
    }
}
