package dev.tarn.planner.usql.scope;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the partitions of a table that a script names by their values. */
public record PartitionLabels(Table table, Bindings bindings) {
    /** Whether or not it exists. */
    public TablePartition partition(List<Expression> label) {
        List<Field> keys = Plan.select(table.columns(), table.partitionColumns());
        if (label.size() != keys.size()) {
            throw new ScriptError(
                    label.get(0).span(),
                    "The table " + table.key()
                            + (keys.isEmpty()
                                    ? " is not partitioned."
                                    : " is partitioned by "
                                            + String.join(
                                                    ", ", table.definition().partitionedBy()) + "."),
                    keys.isEmpty() ? "Remove the PARTITION clause." : "Give a value for each of those.");
        }
        return TablePartition.of(
                table.key(),
                IntStream.range(0, keys.size())
                        .mapToObj(index -> bindings.constants()
                                .constant(label.get(index), keys.get(index).type()))
                        .toList());
    }

    public TablePartition existing(List<Expression> label) {
        CatalogKey partition = partition(label).key();
        if (!bindings.catalog().has(partition)) {
            throw new ScriptError(
                    label.get(0).span(),
                    "There is no partition " + partition + ".",
                    "Add it with ALTER TABLE … ADD PARTITION.");
        }
        return table.partition(partition, bindings.catalog());
    }
}
