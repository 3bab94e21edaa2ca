package dev.tarn.planner.algebra;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.function.SqlLibrary;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Finds the columns of a result that a function of JSON gave, since no type says so. */
public final class JsonColumns {
    private JsonColumns() {}

    /** If the format is JSON, it is told which they are. The names are those of the rows' first columns. */
    public static Format markedIn(Format format, RelNode rows, List<String> names) {
        if (!(format instanceof Format.Named named && named.name().equals("Json"))) {
            return format;
        }
        Format.Named marked = named;
        for (int column = 0; column < names.size(); column++) {
            marked = isJson(rows, column) ? marked.withJsonIn(names.get(column)) : marked;
        }
        return marked;
    }

    private static boolean isMark(Expr value) {
        return value instanceof Expr.Apply apply
                && apply.detail() instanceof Detail.Function kernel
                && SqlLibrary.find(kernel).names().contains("$json");
    }

    private static boolean isJson(RelNode rows, int column) {
        if (rows instanceof Project project) {
            RexNode value = RexUtil.removeCast(project.getProjects().get(column));
            return value instanceof RexInputRef input
                    ? isJson(project.getInput(), input.getIndex())
                    : value instanceof RexCall call
                            && call.getOperator() instanceof ScalarOperator operator
                            && isMark(operator.template());
        }
        if (rows instanceof Aggregate groups) {
            return column < groups.getGroupCount()
                    && isJson(groups.getInput(), groups.getGroupSet().nth(column));
        }
        if (rows instanceof Join join) {
            int right = column - Algebra.width(join.getLeft());
            return right < 0
                    ? isJson(join.getLeft(), column)
                    : right < Algebra.width(join.getRight()) && isJson(join.getRight(), right);
        }
        return (rows instanceof Filter || rows instanceof Sort || rows instanceof SetOp)
                && rows.getInputs().stream().allMatch(input -> isJson(input, column));
    }
}
