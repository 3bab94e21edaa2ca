package dev.tarn.planner.sql.translate;

import com.google.common.collect.Streams;
import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.sql.standard.Block;
import dev.tarn.planner.sql.standard.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * A FROM that is planned already, so that several queries can read the same rows under the same names.
 *
 * @param plan gives a column for each entry, and then any that have no name
 */
record PlannedSource(RelNode plan, List<Scope.Entry> entries) {
    /** The rows within one query. The columns are all those of the plan. */
    record Use(RelNode plan, Source source, List<Expr.Input> columns) {
        Expr.Input last() {
            return columns.get(columns.size() - 1);
        }

        /** The value over the plan's own columns, if it reads no others and is the same each time. */
        Optional<Expr> overPlan(Expr value) {
            List<Expr> own = Algebra.columns(plan);
            return Optional.of(value)
                    .filter(fixed -> source.block().has(fixed) && !fixed.applies(Expr.Apply::mayVary))
                    .map(fixed -> fixed.rewrite(part -> part instanceof Expr.Input
                            ? Nulls.retype(own.get(columns.indexOf(part)), part.type())
                            : part));
        }
    }

    static PlannedSource of(List<Scope.Entry> entries, List<Expr> unnamed, Block rows, Binder binder) {
        List<Expr> values = Stream.concat(entries.stream().map(Scope.Entry::value), unnamed.stream())
                .toList();
        return new PlannedSource(rows.statement().plan(rows, values, binder), entries);
    }

    PlannedSource with(RelNode otherRows) {
        return new PlannedSource(otherRows, entries);
    }

    Use useIn(Statement statement) {
        List<Expr.Input> columns =
                RelTypes.schemaOf(plan).stream().map(statement::newColumn).toList();
        List<Scope.Entry> named = Streams.zip(
                        entries.stream(),
                        columns.stream(),
                        (entry, column) -> new Scope.Entry(entry.table(), entry.name(), column, entry.reach()))
                .toList();
        return new Use(plan, new Source(statement.scan(plan, columns), named, List.of()), columns);
    }
}
