package dev.tarn.planner.sql.convert;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RelTypes;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** Some columns of a plan in Tarn's algebra, as a table for Calcite, which then does not look into it. */
public final class PlannedTable extends AbstractTable {
    private final RelNode plan;
    private final List<Integer> columns;
    private final List<String> names;

    public PlannedTable(RelNode plan, List<Integer> columns, List<String> names) {
        this.plan = plan;
        this.columns = List.copyOf(columns);
        this.names = List.copyOf(names);
    }

    RelNode rows() {
        return Algebra.pick(plan, columns);
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        return types.createStructType(
                Plan.select(RelTypes.schemaOf(plan), columns).stream()
                        .map(type -> ((RelTypes) types).toRel(type.orNull()))
                        .toList(),
                names);
    }
}
