package dev.tarn.functions.sql.bind;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which casts are made unasked, and which type several values meet in. */
public final class Coercion {
    static final int COST_OF_CAST = 100;
    private static final int COST_OF_LITERAL = 10;

    /** Where several would do, the earlier is preferred. */
    private static final List<Kind> PREFERRED = List.of(
            Kind.LONG, Kind.INT, Kind.LONG_DECIMAL, Kind.DOUBLE, Kind.SHORT_DECIMAL, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);

    private static final List<Kind> INTEGERS =
            List.of(Kind.SBYTE, Kind.BYTE, Kind.SHORT, Kind.USHORT, Kind.INT, Kind.UINT, Kind.LONG, Kind.ULONG);
    private static final List<Kind> MOMENTS = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);

    private Coercion() {}

    /** Empty if the cast must be written out. */
    static OptionalInt cost(Argument value, Type to) {
        Type from = value.type();
        if (from.isLike(to)) {
            return OptionalInt.of(0);
        }
        if (value.isTextLiteral()) {
            // Among times, a timestamp loses nothing of the text. Otherwise no type is a better guess than another.
            return OptionalInt.of(2 * COST_OF_CAST - (to.kind() == Kind.TIMESTAMP ? 1 : 0));
        }
        if (from.kind() == Kind.UNKNOWN || fitsAsLiteral(value, to)) {
            return OptionalInt.of(COST_OF_LITERAL + rankOf(to.kind()));
        }
        return widens(from, to) ? OptionalInt.of(COST_OF_CAST + rankOf(to.kind())) : OptionalInt.empty();
    }

    static int costOfIntegerAsDecimal() {
        return COST_OF_CAST + rankOf(Kind.SHORT_DECIMAL);
    }

    private static int rankOf(Kind kind) {
        return PREFERRED.contains(kind) ? PREFERRED.indexOf(kind) : PREFERRED.size();
    }

    private static boolean fitsAsLiteral(Argument value, Type to) {
        return value.isIntegerLiteral()
                && to.kind().isIntegral()
                && value.value() instanceof Expr.Constant number
                && number.bits() >= to.kind().least()
                && number.bits() <= to.kind().greatest();
    }

    private static boolean widens(Type from, Type to) {
        return common(from, to).filter(to::isLike).isPresent() && from.kind() != Kind.BOOL;
    }

    public static boolean isInteger(Type type) {
        return type.kind().isIntegral() || type.isLike(Type.HUGEINT);
    }

    public static boolean isNumber(Type type) {
        return type.kind().isNumeric() || type.kind().isFixedDecimal();
    }

    /** The narrowest decimal that holds every value of an integer type. A decimal is itself. */
    public static Type asDecimal(Type type) {
        Kind kind = type.kind();
        return kind.isFixedDecimal()
                ? Type.decimal(type.precision(), type.scale())
                : Type.decimal(
                        kind == Kind.ULONG ? 20 : Long.toString(kind.greatest()).length(), 0);
    }

    public static Type commonType(List<Argument> values) {
        return tryCommonType(values)
                .orElseThrow(() -> JobFailure.user(
                        values.stream()
                                .map(value -> SqlTypes.nameOf(value.type()))
                                .distinct()
                                .collect(Collectors.joining(" and ", "Values of the types ", " cannot be mixed.")),
                        "CAST them to one type."));
    }

    /** A literal takes the others' type if it can. */
    public static Optional<Type> tryCommonType(List<Argument> values) {
        // Types are met in turn, and two literals that meet first are literals no longer.
        boolean startsWithLiterals = values.size() > 2
                && values.stream()
                        .limit(2)
                        .allMatch(value ->
                                value.isIntegerLiteral() || value.type().kind() == Kind.UNKNOWN);
        Optional<Type> common =
                startsWithLiterals ? common(values.get(0).type(), values.get(1).type()) : Optional.of(Type.UNKNOWN);
        for (Argument value : values) {
            common = value.isLiteral() ? common : common.flatMap(type -> common(type, value.type()));
        }
        boolean onlyLiterals = common.filter(Type.UNKNOWN::equals).isPresent();
        for (Argument value : values) {
            if (value.isIntegerLiteral()) {
                common = common.flatMap(type ->
                        !onlyLiterals && fitsAsLiteral(value, type) ? Optional.of(type) : common(type, value.type()));
            }
        }
        return values.stream().anyMatch(Argument::isTextLiteral)
                        && common.filter(Type.UNKNOWN::equals).isPresent()
                ? Optional.of(Type.STRING)
                : common.map(Type::orNull);
    }

    public static Optional<Type> common(Type one, Type other) {
        if (one.isLike(other) || other.kind() == Kind.UNKNOWN) {
            return Optional.of(one);
        }
        if (one.kind() == Kind.UNKNOWN || (one.kind() == Kind.BOOL && isInteger(other))) {
            return Optional.of(other);
        }
        if (isNumber(one) && isNumber(other)) {
            return Optional.of(commonNumber(one, other));
        }
        if (other.kind() == Kind.BOOL && isInteger(one)) {
            return Optional.of(one);
        }
        if (MOMENTS.contains(one.kind()) && MOMENTS.contains(other.kind())) {
            return Optional.of(MOMENTS.indexOf(one.kind()) > MOMENTS.indexOf(other.kind()) ? one : other);
        }
        if (hasNamedFields(one) && hasNamedFields(other)) {
            return commonFields(one, other);
        }
        return one.kind() == other.kind()
                        && one.arguments().size() == other.arguments().size()
                ? commonParts(one, other)
                : Optional.empty();
    }

    private static boolean hasNamedFields(Type type) {
        return type.kind() == Kind.RECORD && !type.properties().contains("");
    }

    /** The fields of either, matched by name. */
    private static Optional<Type> commonFields(Type one, Type other) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Field field :
                Stream.concat(one.fields().stream(), other.fields().stream()).toList()) {
            String key = field.name().toLowerCase(Locale.ROOT);
            Field known = fields.getOrDefault(key, field);
            Optional<Type> type = common(known.type(), field.type());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            fields.put(key, new Field(known.name(), type.get()));
        }
        return Optional.of(Type.recordOf(List.copyOf(fields.values())));
    }

    private static Optional<Type> commonParts(Type one, Type other) {
        List<Type> parts = IntStream.range(0, one.arguments().size())
                .mapToObj(part ->
                        common(one.arguments().get(part), other.arguments().get(part)))
                .flatMap(Optional::stream)
                .map(Type::orNull)
                .toList();
        return parts.size() == one.arguments().size()
                ? Optional.of((one.properties().contains("") ? other : one).withArguments(parts))
                : Optional.empty();
    }

    private static Type commonNumber(Type one, Type other) {
        if (one.kind().isFloating() || other.kind().isFloating()) {
            return one.kind() == Kind.DOUBLE || other.kind() == Kind.DOUBLE ? Type.DOUBLE : Type.of(Kind.FLOAT);
        }
        if (isInteger(one) && isInteger(other)) {
            return INTEGERS.stream()
                    .filter(kind -> kind.covers(one.kind()) && kind.covers(other.kind()))
                    .findFirst()
                    .map(Type::of)
                    .orElse(Type.HUGEINT);
        }
        Type left = asDecimal(one);
        Type right = asDecimal(other);
        int scale = Math.max(left.scale(), right.scale());
        int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        int precision = Math.min(whole + scale, Type.LONG_DECIMAL_DIGITS);
        // Where digits run out, two decimals give up some of their scale, but an integer takes the decimal's.
        return Type.decimal(precision, isInteger(one) || isInteger(other) ? scale : precision - whole);
    }
}
