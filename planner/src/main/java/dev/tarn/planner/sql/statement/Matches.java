package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Violations;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableReader;
import dev.tarn.planner.sql.translate.Matching;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** What the first pass of a DELETE, an UPDATE or a MERGE finds: the rows that have a partner, or that change. */
final class Matches {
    private static final int FILE = 0;
    private static final int CLAUSE = 1;
    private static final int PARTNER = 2;

    private final Matching matching;
    private final Binder binder;

    /** If rows are paired, the columns that the condition reads follow those three. */
    private final RelNode rows;

    /** The judged rows have their file's number in that column. */
    Matches(RelNode judged, Matching matching, int fileColumn, Binder binder) {
        this.matching = matching;
        this.binder = binder;
        List<Expr> columns = Algebra.columns(judged);
        int clause = columns.size() - 1;
        List<Integer> kept = new ArrayList<>(List.of(fileColumn, clause));
        Expr wanted = isChanged(columns.get(clause));
        if (matching.source().isPresent()) {
            kept.add(clause - 1);
            kept.addAll(matching.condition().columnsRead());
            Expr paired = Nulls.isNotNull(columns.get(clause - 1));
            wanted = matching.changesUnmatchedRows() ? binder.call("$or", paired, wanted) : paired;
        }
        rows = Algebra.pick(where(judged, wanted), kept);
    }

    private Expr isChanged(Expr clause) {
        return binder.call("<>", clause, Matching.NO_CLAUSE);
    }

    private RelNode where(RelNode input, Expr condition) {
        return Algebra.where(input, Optional.of(binder.call("$is_true", condition)));
    }

    private Expr column(int number) {
        return Algebra.columns(rows).get(number);
    }

    /** Their numbers, each once. */
    RelNode filesWithChanges() {
        RelNode changed = where(
                rows,
                binder.call("$and", isChanged(column(CLAUSE)), binder.call("<>", column(FILE), TableReader.NO_FILE)));
        return AggregateRel.of(changed, ImmutableBitSet.of(FILE), List.of(), false, binder.site());
    }

    RelNode unmatchedSource() {
        RelNode source = matching.source().orElseThrow();
        return JoinRel.onGroups(
                source,
                List.of(Algebra.width(source) - 1),
                Algebra.pick(rows, List.of(PARTNER)),
                JoinRelType.ANTI,
                binder.site());
    }

    /**
     * Fails the job if a row has two partners. The table's rows have no identity, but those that agree in the columns that the
     * condition reads have the same partners.
     */
    Optional<BoundScript.Output> checkOfPartners(Table table) {
        if (matching.source().isEmpty()) {
            return Optional.empty();
        }
        List<String> names =
                Plan.select(table.definition().names(), matching.condition().columnsRead());
        RelNode groups = AggregateRel.of(
                where(rows, Nulls.isNotNull(column(PARTNER))),
                ImmutableBitSet.range(PARTNER + 1, Algebra.width(rows)),
                Stream.of(AggregateCall.Function.MIN, AggregateCall.Function.MAX)
                        .map(end -> AggregateCall.of(end, false, column(PARTNER).type(), PARTNER, binder.site()))
                        .toList(),
                false,
                binder.site());
        List<Expr> values = Algebra.columns(groups);
        var violations = new Violations(binder);
        return Optional.of(
                violations.testing(
                        groups,
                        violations.unless(
                                binder.call("$is_not_distinct", values.get(names.size()), values.get(names.size() + 1)),
                                Violations.joined(
                                        "More than one source row matches a row of " + table.key()
                                                + (names.isEmpty() ? "" : " "),
                                        names.isEmpty() ? "" : violations.rowText(names, values),
                                        "."),
                                "Keep one source row for each, as with QUALIFY row_number() OVER (PARTITION BY … ORDER BY …) = 1.")));
    }
}
