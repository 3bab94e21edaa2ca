package dev.tarn.core.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The rows of its partition that a window function sees from one row. Both edges are inclusive. */
public record WindowFrame(Edge start, Edge end, Exclusion exclusion) {
    /** Farther than any partition is long, with room to add a position. */
    public static final long UNBOUNDED = 1L << 61;

    public static final WindowFrame PARTITION = ofRows(-UNBOUNDED, UNBOUNDED);

    public enum Unit {
        /** So many rows after the current one. A column, if there is one, adds to the offset. */
        ROWS,
        /** So many runs of peers after the current one. */
        GROUPS,
        /** Where the first column, which ascends through the partition, reaches the current row's second. Both are sort keys. */
        RANGE
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    public record Edge(Unit unit, long offset, List<Integer> columns) {
        public Edge {
            columns = List.copyOf(columns);
        }

        public static Edge of(Unit unit, long offset) {
            return new Edge(unit, offset, List.of());
        }

        public boolean isUnbounded() {
            return Math.abs(offset) >= UNBOUNDED;
        }

        /** Whether it is a known number of rows from the current one or from its peers. */
        private boolean isFixed() {
            return columns.isEmpty() && (unit == Unit.ROWS || offset == 0);
        }

        private Edge remap(IntUnaryOperator newIndex) {
            return new Edge(
                    unit, offset, columns.stream().map(newIndex::applyAsInt).toList());
        }
    }

    public static WindowFrame ofRows(long first, long last) {
        return new WindowFrame(Edge.of(Unit.ROWS, first), Edge.of(Unit.ROWS, last), Exclusion.NO_OTHERS);
    }

    /** Whether no row ever leaves it. */
    public boolean onlyGrows() {
        return start.offset() <= -UNBOUNDED && exclusion == Exclusion.NO_OTHERS;
    }

    /** Whether it is one span of rows, which can be found without reading any and never moves back. */
    public boolean isFixed() {
        return start.isFixed() && end.isFixed() && exclusion == Exclusion.NO_OTHERS;
    }

    public boolean mindsPeers() {
        return start.unit() != Unit.ROWS
                || end.unit() != Unit.ROWS
                || exclusion == Exclusion.GROUP
                || exclusion == Exclusion.TIES;
    }

    Stream<Integer> columns() {
        return Stream.concat(start.columns().stream(), end.columns().stream());
    }

    WindowFrame remap(IntUnaryOperator newIndex) {
        return new WindowFrame(start.remap(newIndex), end.remap(newIndex), exclusion);
    }
}
