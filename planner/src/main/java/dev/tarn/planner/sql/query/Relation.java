package dev.tarn.planner.sql.query;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.planner.algebra.RelTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * A table or a query's result, in Tarn's algebra. Names need not be unique.
 *
 * @param plan gives the named columns, and then any others that {@code order} sorts by
 * @param shown how many of the named columns {@code *} stands for. Any others, such as {@code filename}, must be asked for.
 */
public record Relation(RelNode plan, List<String> names, int shown, List<Plan.SortKey> order) {
    public Relation {
        names = List.copyOf(names);
        order = List.copyOf(order);
    }

    public Relation(RelNode plan, List<String> names) {
        this(plan, names, names.size(), List.of());
    }

    public List<Field> fields() {
        List<Type> types = RelTypes.schemaOf(plan);
        return IntStream.range(0, names.size())
                .mapToObj(column -> new Field(names.get(column), types.get(column)))
                .toList();
    }
}
