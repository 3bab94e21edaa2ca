package dev.tarn.planner.optimizer;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.algebra.SharedRel;
import dev.tarn.planner.algebra.StockMetadata;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's metadata, fed with what Tarn knows: the rows and distinct values in files' footers, and else the files' lengths.
 * It remembers its answers, which Calcite's own handlers do only once Janino has compiled them.
 */
public final class Estimates extends RelMetadataQuery {
    public static final double BYTES_PER_FIELD = 8;

    private static final double ROWS_PER_GROUP = 4;

    private final List<RelNode> shared;
    private final ScanEstimates scans;
    private final IdentityHashMap<RelNode, Cardinality> known = new IdentityHashMap<>();

    Estimates(List<RelNode> shared, ScanEstimates scans) {
        super(StockMetadata.HANDLERS);
        this.shared = shared;
        this.scans = scans;
    }

    @Override
    public Double getRowCount(RelNode rel) {
        return cardinality(rel).rows();
    }

    Cardinality cardinality(RelNode rel) {
        Cardinality found = known.get(rel);
        if (found == null) {
            found = estimate(rel);
            known.put(rel, found);
        }
        return found;
    }

    private Cardinality estimate(RelNode rel) {
        if (rel instanceof ScanRel scan) {
            double rows = scans.rows(scan);
            return new Cardinality(rows, rows);
        }
        if (rel instanceof SharedRel use) {
            return cardinality(shared.get(use.rowset()));
        }
        if (rel instanceof JoinRel join) {
            return joined(join);
        }
        if (rel instanceof Aggregate group) {
            Cardinality input = cardinality(group.getInput());
            Double groups = getPopulationSize(group.getInput(), group.getGroupSet());
            // A footer's range of keys only bounds their number, and one as wide as the rows are many says nothing.
            return groups == null || groups >= input.unfiltered()
                    ? new Cardinality(input.rows() / ROWS_PER_GROUP, input.unfiltered() / ROWS_PER_GROUP)
                    : new Cardinality(Math.min(groups, input.rows()), Math.min(groups, input.unfiltered()));
        }
        // From the inputs up, so that Calcite's reflective calls do not nest.
        double unfiltered = rel.getInputs().stream()
                .mapToDouble(input -> cardinality(input).unfiltered())
                .sum();
        double rows = super.getRowCount(rel);
        return new Cardinality(rows, rel instanceof Sort ? rows : unfiltered);
    }

    private Cardinality joined(JoinRel join) {
        Cardinality left = cardinality(join.getLeft());
        Cardinality right = cardinality(join.getRight());
        int leftWidth = Algebra.width(join.getLeft());
        KeyValues keyValues = KeyValues.NO_KEYS;
        double kept = 1;
        for (RexNode test : join.conditions()) {
            Optional<JoinKey> key = join.asKey(test);
            keyValues = keyValues.and(key.map(found -> KeyValues.of(
                            valuesOf(join.getLeft(), found.left()),
                            valuesOf(join.getRight(), RexUtil.shift(found.right(), -leftWidth))))
                    .orElse(KeyValues.NO_KEYS));
            kept *= key.isPresent() ? 1 : Selectivity.UNINFORMED.of(test);
        }
        Cardinality inner = left.joined(right, keyValues, kept);
        double leftRows = join.keepsUnmatched(0) ? left.rows() : 0;
        return join.getJoinType().projectsRight()
                ? new Cardinality(
                        Math.max(inner.rows(), Math.max(leftRows, join.keepsUnmatched(1) ? right.rows() : 0)),
                        inner.unfiltered())
                : new Cardinality(Math.max(leftRows, Math.min(left.rows(), inner.rows())), left.unfiltered());
    }

    /** How many different values a key has with no conditions, or infinity if that is not known. */
    double valuesOf(RelNode rel, RexNode key) {
        return Objects.requireNonNullElse(getPopulationSize(rel, Rexes.inputs(key)), Double.POSITIVE_INFINITY);
    }

    @Override
    public @Nullable Double getPopulationSize(RelNode rel, ImmutableBitSet columns) {
        double combinations = 1;
        for (int column : columns) {
            Double values = populationOf(rel, column);
            if (values == null) {
                return null;
            }
            combinations *= values;
        }
        return combinations;
    }

    private @Nullable Double populationOf(RelNode rel, int column) {
        if (rel instanceof ScanRel scan) {
            return scans.distinctValues(scan, column);
        }
        if (rel instanceof SharedRel use) {
            return populationOf(shared.get(use.rowset()), use.columns().get(column));
        }
        if (rel instanceof Project project) {
            return Rexes.columnOf(project.getProjects().get(column))
                    .map(source -> populationOf(project.getInput(), source.getIndex()))
                    .orElse(null);
        }
        if (rel instanceof Aggregate group) {
            return column < group.getGroupCount()
                    ? populationOf(group.getInput(), group.getGroupSet().nth(column))
                    : null;
        }
        boolean passesColumns =
                rel instanceof Filter || rel instanceof Sort || rel instanceof Window || rel instanceof Join;
        int leftWidth = passesColumns ? Algebra.width(rel.getInput(0)) : 0;
        if (column < leftWidth) {
            return populationOf(rel.getInput(0), column);
        }
        return rel instanceof Join join && join.getJoinType().projectsRight()
                ? populationOf(join.getRight(), column - leftWidth)
                : null;
    }

    @Override
    public Double getSelectivity(RelNode rel, @Nullable RexNode condition) {
        return condition == null ? 1 : new Selectivity(column -> populationOf(rel, column)).of(condition);
    }
}
