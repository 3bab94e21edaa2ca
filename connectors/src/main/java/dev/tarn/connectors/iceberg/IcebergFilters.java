package dev.tarn.connectors.iceberg;

import dev.tarn.connectors.lake.BoundsTranslator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.value.Boxing;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;

/** The library tests these on partitions, through their transforms, and on each file's statistics. */
record IcebergFilters(List<NestedField> columns) implements BoundsTranslator<Expression> {
    @Override
    public Expression and(Expression left, Expression right) {
        return Expressions.and(left, right);
    }

    @Override
    public Expression or(Expression left, Expression right) {
        return Expressions.or(left, right);
    }

    @Override
    public Optional<Expression> isNull(int column) {
        return nameOf(column).map(Expressions::isNull);
    }

    @Override
    public Optional<Expression> compare(int column, Op op, Expr.Constant value) {
        Expression.Operation operation = switch (op) {
            case LESS -> Expression.Operation.LT;
            case LESS_OR_EQUAL -> Expression.Operation.LT_EQ;
            case GREATER -> Expression.Operation.GT;
            case GREATER_OR_EQUAL -> Expression.Operation.GT_EQ;
            default -> Expression.Operation.EQ;
        };
        return nameOf(column).map(name -> Expressions.predicate(operation, name, Boxing.valueOf(value)));
    }

    /** The library takes a dot for a step into a struct, and sees the nanoseconds that Tarn drops. */
    private Optional<String> nameOf(int column) {
        return Optional.of(column)
                .filter(place -> place < columns.size())
                .map(columns::get)
                .filter(field -> field.type().isPrimitiveType()
                        && !IcebergColumns.hasNanos(field)
                        && !field.name().contains("."))
                .map(NestedField::name);
    }
}
