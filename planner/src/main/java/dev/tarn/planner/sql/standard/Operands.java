package dev.tarn.planner.sql.standard;

import dev.tarn.core.expr.Expr;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;

/** Gathers the columns that some expressions read, as the operands of the one operator that stands for them. */
final class Operands {
    private final Statement statement;
    private final Map<Integer, Integer> placeOfColumn = new LinkedHashMap<>();

    Operands(Statement statement) {
        this.statement = statement;
    }

    /** The expression over the operands. */
    Expr template(Expr value) {
        return value.remap(column -> placeOfColumn.computeIfAbsent(column, unused -> placeOfColumn.size()));
    }

    Set<Integer> columns() {
        return placeOfColumn.keySet();
    }

    SqlNode callOf(SqlOperator operator) {
        return Nodes.call(operator, columns().stream().map(statement::reference).toList());
    }
}
