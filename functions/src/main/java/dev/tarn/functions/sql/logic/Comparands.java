package dev.tarn.functions.sql.logic;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Brings values that are compared to one type. */
final class Comparands {
    /** Decimals with up to so many digits are all different as doubles. */
    private static final int DOUBLE_DIGITS = 15;

    private Comparands() {}

    /** A test of equality also reads text as the other side's type, and a boolean as a number. */
    static Type typeOf(List<Argument> values, boolean isEquality) {
        return Coercion.tryCommonType(values)
                .or(() -> values.stream()
                        .filter(value -> isEquality)
                        .map(value -> Optional.of(value.type()))
                        .reduce((one, other) -> one.flatMap(type -> other.flatMap(next -> forced(type, next))))
                        .flatMap(type -> type))
                .orElseThrow(() -> JobFailure.user(
                        values.stream()
                                .map(value -> SqlTypes.nameOf(value.type()))
                                .distinct()
                                .collect(Collectors.joining(" and ", "Values of the types ", " cannot be compared.")),
                        "CAST them to one type."));
    }

    private static Optional<Type> forced(Type one, Type other) {
        boolean matchesByPlace = one.kind() == other.kind()
                && !one.arguments().isEmpty()
                && one.arguments().size() == other.arguments().size()
                && (one.properties().equals(other.properties())
                        || one.properties().contains("")
                        || other.properties().contains(""));
        if (matchesByPlace) {
            List<Type> parts = IntStream.range(0, one.arguments().size())
                    .mapToObj(part ->
                            forced(one.arguments().get(part), other.arguments().get(part)))
                    .flatMap(Optional::stream)
                    .map(Type::orNull)
                    .toList();
            return Optional.of(parts)
                    .filter(all -> all.size() == one.arguments().size())
                    .map(one::withArguments);
        }
        return Coercion.common(one, other)
                .or(() -> yields(one, other)
                        ? Optional.of(other)
                        : yields(other, one) ? Optional.of(one) : Optional.empty());
    }

    private static boolean yields(Type type, Type other) {
        return type.kind() == Kind.STRING || (type.kind() == Kind.BOOL && Coercion.isNumber(other));
    }

    /** If all but one are constants that its own type holds exactly, that one stays uncast, so that its statistics still serve. */
    static List<Expr> convert(Binder binder, List<Expr> values, Type common) {
        List<Expr> converted =
                values.stream().map(value -> binder.cast(value, common)).toList();
        int[] varying = IntStream.range(0, values.size())
                .filter(index -> !(converted.get(index) instanceof Expr.Constant))
                .toArray();
        if (varying.length != 1 || values.get(varying[0]).type().isLike(common)) {
            return converted;
        }
        Expr column = values.get(varying[0]);
        List<Expr> narrowed = new ArrayList<>();
        for (Expr value : converted) {
            Optional<Expr> same = value instanceof Expr.Constant constant
                    ? narrow(binder, constant, column.type())
                    : Optional.of(column);
            if (same.isEmpty()) {
                return converted;
            }
            narrowed.add(same.get());
        }
        return narrowed;
    }

    private static Optional<Expr> narrow(Binder binder, Expr.Constant wide, Type type) {
        if (wide.absent()) {
            return Optional.of(Expr.Constant.nullOf(type));
        }
        return Optional.of(wide)
                .filter(constant -> keepsOrder(type, constant, binder))
                .map(constant -> binder.tryCast(constant, type))
                .filter(narrow -> binder.cast(narrow, wide.type()) instanceof Expr.Constant back
                        && back.as(wide.type()).equals(wide));
    }

    /** Whether, of the values of the narrow type, at most one is cast to the constant, and the others stay on their sides of it. */
    private static boolean keepsOrder(Type narrow, Expr.Constant wide, Binder binder) {
        Kind kind = wide.type().kind();
        if (kind.isFloating() && narrow.kind().isIntegral()) {
            return Math.abs(((Number) requireNonNull(Boxing.valueOf(wide))).doubleValue())
                    < (kind == Kind.FLOAT ? 0x1p24 : 0x1p53);
        }
        if (kind.isFloating()) {
            return kind == Kind.DOUBLE && Coercion.isNumber(narrow) && narrow.precision() <= DOUBLE_DIGITS;
        }
        if (narrow.kind() == Kind.DATE || narrow.kind() == Kind.TIMESTAMP) {
            return kind == Kind.TIMESTAMP || ZoneId.of(binder.zone()).getRules().isFixedOffset();
        }
        return Coercion.isNumber(narrow) && narrow.scale() <= wide.type().scale();
    }
}
