package dev.tarn.connectors.inference;

import dev.tarn.connectors.values.FieldPath;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the one of SQL's types that holds the values of two. Text holds any that have no parts. */
final class SqlWidening {
    private static final List<Kind> DATES = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
    private static final List<Kind> INTEGERS = List.of(Kind.SHORT, Kind.INT, Kind.LONG);

    private SqlWidening() {}

    /** Empty if they nest in different ways. */
    static Optional<Type> common(Type one, Type other) {
        if (one.kind() == Kind.UNKNOWN || other.kind() == Kind.UNKNOWN) {
            return Optional.of((one.kind() == Kind.UNKNOWN ? other : one).orNull());
        }
        if (one.arguments().isEmpty() && other.arguments().isEmpty()) {
            return Optional.of(ofScalars(one, other).withNullable(one.nullable() || other.nullable()));
        }
        if (one.kind() != other.kind()) {
            return Optional.empty();
        }
        if (one.kind() == Kind.RECORD) {
            return ofRecords(one, other);
        }
        List<Type> parts = IntStream.range(0, one.arguments().size())
                .mapToObj(part ->
                        common(one.arguments().get(part), other.arguments().get(part)))
                .flatMap(Optional::stream)
                .toList();
        return Optional.of(one.withArguments(parts))
                .filter(found -> parts.size() == one.arguments().size());
    }

    /** It has the fields of both. */
    private static Optional<Type> ofRecords(Type one, Type other) {
        List<Field> fields = new ArrayList<>(one.fields());
        for (Field field : other.fields()) {
            Optional<Integer> place = FieldPath.among(one.properties(), field.name())
                    .filter(step -> step.rest().isEmpty())
                    .map(FieldPath::index);
            if (place.isEmpty()) {
                fields.add(field);
                continue;
            }
            Field earlier = fields.get(place.orElseThrow());
            Optional<Type> type = common(earlier.type(), field.type());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            fields.set(place.orElseThrow(), new Field(earlier.name(), type.orElseThrow()));
        }
        return Optional.of(Type.recordOf(fields));
    }

    private static Type ofScalars(Type one, Type other) {
        if (one.isLike(other)) {
            return one;
        }
        if (one.kind().hasSqlDate() && other.kind().hasSqlDate()) {
            return DATES.indexOf(one.kind()) > DATES.indexOf(other.kind()) ? one : other;
        }
        if (!isNumber(one.kind()) || !isNumber(other.kind())) {
            return Type.STRING;
        }
        if (one.kind().isFloating() || other.kind().isFloating()) {
            return Type.DOUBLE;
        }
        if (one.kind().isIntegral() && other.kind().isIntegral()) {
            return Stream.concat(Stream.of(one.kind(), other.kind()), INTEGERS.stream())
                    .filter(kind -> kind.covers(one.kind()) && kind.covers(other.kind()))
                    .findFirst()
                    .map(Type::of)
                    .orElse(Type.HUGEINT);
        }
        int scale = Math.max(one.scale(), other.scale());
        int precision = Math.max(wholeDigits(one), wholeDigits(other)) + scale;
        if (scale == 0 && (one.isLike(Type.HUGEINT) || other.isLike(Type.HUGEINT))) {
            return Type.HUGEINT;
        }
        return precision <= Type.LONG_DECIMAL_DIGITS ? Type.decimal(precision, scale) : Type.STRING;
    }

    private static boolean isNumber(Kind kind) {
        return kind.isNumeric() || kind.isFixedDecimal();
    }

    private static int wholeDigits(Type type) {
        Kind kind = type.kind();
        return kind.isFixedDecimal()
                ? type.precision() - type.scale()
                : Long.toUnsignedString(kind == Kind.ULONG ? -1 : kind.greatest())
                        .length();
    }
}
