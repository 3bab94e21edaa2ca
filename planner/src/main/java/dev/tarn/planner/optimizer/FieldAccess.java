package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Rexes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** A column, or a field inside it. The path has the place of a field in each struct on the way. */
record FieldAccess(int column, List<Integer> path) {
    static Optional<FieldAccess> of(RexNode value) {
        if (value instanceof RexInputRef input) {
            return Optional.of(new FieldAccess(input.getIndex(), List.of()));
        }
        OptionalInt field = Rexes.fieldTakenBy(value);
        return field.isEmpty()
                ? Optional.empty()
                : of(Rexes.operandsOf(value).get(0)).map(struct -> struct.then(List.of(field.getAsInt())));
    }

    FieldAccess then(List<Integer> further) {
        return new FieldAccess(
                column, Stream.concat(path.stream(), further.stream()).toList());
    }

    FieldAccess shifted(int by) {
        return new FieldAccess(column + by, path);
    }

    /** The same value in the projection's input, if it is there. */
    Optional<FieldAccess> below(Project project) {
        return of(project.getProjects().get(column)).map(start -> start.then(path));
    }
}
