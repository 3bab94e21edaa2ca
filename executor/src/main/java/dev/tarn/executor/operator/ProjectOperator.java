package dev.tarn.executor.operator;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.batch.Column;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.Projection;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Computes new columns, and passes on the ones that it only picks without copying them. */
public final class ProjectOperator implements Operator {
    private final List<Expr> values;
    private final @Nullable Projection[] projections;
    private final Column[] columns;
    private final Batch result;
    private final Consumer<Batch> output;

    public ProjectOperator(Plan.Project plan, Workspace workspace, Consumer<Batch> output) {
        values = plan.values();
        projections = new Projection[values.size()];
        columns = new Column[values.size()];
        int computed = (int)
                values.stream().filter(value -> !(value instanceof Expr.Input)).count();
        for (int index = 0; index < columns.length; index++) {
            Expr value = values.get(index);
            if (!(value instanceof Expr.Input)) {
                projections[index] = ExpressionCompiler.projection(value, computed, workspace.moment());
                columns[index] = workspace.newColumn(value.type());
            }
        }
        result = new Batch(columns);
        this.output = output;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return outputRow;
    }

    @Override
    public void accept(Batch batch) {
        for (int index = 0; index < columns.length; index++) {
            Projection projection = projections[index];
            if (projection == null) {
                columns[index] = batch.unfilled(((Expr.Input) values.get(index)).index());
            } else {
                columns[index].clear();
                projection.evaluate(batch, columns[index]);
            }
        }
        output.accept(result.seal(batch.rows()));
    }
}
