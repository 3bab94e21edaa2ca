package dev.tarn.planner.sql.convert;

import dev.tarn.core.error.Site;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** A function over many rows. In the expressions of its use, input n stands for the call's operand n. */
public final class AggregateOperator extends SqlAggFunction {
    /** An {@link AggregateUse}, a {@link WindowUse} or an {@link Unnesting}. */
    private final Record use;

    /**
     * Repeats each row for the elements of its one operand. It stands as a window function, since Calcite then moves no filter
     * past it, and can still take a correlation through it.
     */
    public record Unnesting(boolean keepsEmpty, Site site) {}

    public AggregateOperator(String name, Record use, RelDataType type) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(type),
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
        this.use = use;
    }

    Record use() {
        return use;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return ExpressionOperator.typeOf(this, validator, scope, call);
    }
}
