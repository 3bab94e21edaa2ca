package dev.tarn.connectors.delta;

import dev.tarn.connectors.lake.BoundsTranslator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;
import io.delta.kernel.expressions.And;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Or;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.StructField;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Kernel tests these on the statistics that the log has for each file. */
record KernelPredicates(List<StructField> fields) implements BoundsTranslator<Predicate> {
    /** Some writers put a decimal's bounds into the log as doubles. */
    private static final int EXACT_DIGITS = 15;

    @Override
    public Predicate and(Predicate left, Predicate right) {
        return new And(left, right);
    }

    @Override
    public Predicate or(Predicate left, Predicate right) {
        return new Or(left, right);
    }

    @Override
    public Optional<Predicate> isNull(int column) {
        return Optional.of(fields.get(column))
                .filter(field -> !field.getDataType().isNested())
                .map(field -> new Predicate("IS_NULL", new Column(field.getName())));
    }

    @Override
    public Optional<Predicate> compare(int column, Op op, Expr.Constant value) {
        StructField field = fields.get(column);
        return Optional.ofNullable(wasDate(field) ? null : literalOf(value))
                .map(literal ->
                        new Predicate(op == Op.EQUAL ? "=" : op.symbol(), new Column(field.getName()), literal));
    }

    /** Kernel fails on the statistics of such a column's older files. */
    private static boolean wasDate(StructField field) {
        return field.getTypeChanges().stream().anyMatch(change -> change.getFrom() instanceof DateType);
    }

    private static @Nullable Literal literalOf(Expr.Constant value) {
        Type type = value.type();
        long bits = value.bits();
        return switch (type.kind()) {
            case SBYTE -> Literal.ofByte((byte) bits);
            case SHORT -> Literal.ofShort((short) bits);
            case INT -> Literal.ofInt((int) bits);
            case LONG -> Literal.ofLong(bits);
            case STRING -> Literal.ofString(value.text());
            case DATE -> Literal.ofDate((int) bits);
            case TIMESTAMP -> Literal.ofTimestampNtz(bits);
            case TIMESTAMP_TZ -> Literal.ofTimestamp(bits);
            case SHORT_DECIMAL ->
                type.precision() > EXACT_DIGITS
                        ? null
                        : Literal.ofDecimal(BigDecimal.valueOf(bits, type.scale()), type.precision(), type.scale());
            default -> null;
        };
    }
}
