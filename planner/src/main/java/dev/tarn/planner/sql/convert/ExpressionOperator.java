package dev.tarn.planner.sql.convert;

import dev.tarn.core.expr.Expr;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A typed expression, in which input n stands for the call's operand n. */
public final class ExpressionOperator extends SqlOperator {
    private final Expr template;

    /** Calcite tells operators apart by their names. */
    public ExpressionOperator(String name, Expr template, RelDataType type) {
        super(name, SqlKind.OTHER_FUNCTION, 100, 100, ReturnTypes.explicit(type), null, OperandTypes.VARIADIC);
        this.template = template;
    }

    Expr template() {
        return template;
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public boolean isDeterministic() {
        return !template.applies(Expr.Apply::mayVary);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return typeOf(this, validator, scope, call);
    }

    /** The usual way would look the operator up by its name. */
    static RelDataType typeOf(SqlOperator operator, SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
        return operator.validateOperands(validator, scope, call);
    }
}
