package dev.tarn.core.plan;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a join pairs. A pair has the probe side's outputs, and then the build side's.
 *
 * @param residual what a pair with equal keys must also satisfy, over the pair's columns
 */
public record JoinSpec(
        JoinType type, Side probe, Side build, @Nullable Expr residual) {
    public static final int MOST_BOUNDS = 2;

    /** What building an index of the bounds takes at most. */
    public static final int INDEX_BYTES_PER_ROW = 64;

    /** Only rows with equal {@code keys} are partners, and only those whose {@code bounds} allow it. */
    public record Side(List<Integer> keys, List<Integer> outputs, List<Bound> bounds) {
        public Side {
            keys = List.copyOf(keys);
            outputs = List.copyOf(outputs);
            bounds = List.copyOf(bounds);
        }

        public Side(List<Integer> keys, List<Integer> outputs) {
            this(keys, outputs, List.of());
        }

        /** Those that a table of this side keeps. */
        public List<Integer> columns() {
            return Stream.concat(keys.stream(), outputs.stream()).distinct().toList();
        }

        public int indexBytesPerRow() {
            return bounds.isEmpty() ? 0 : INDEX_BYTES_PER_ROW;
        }
    }

    /**
     * One side's half of an inequality that follows from the residual, which lets an index find the partners. It says
     * that the build side's value is no greater than the probe side's, or with {@code descending} no less.
     *
     * @param value of a fixed width, over the side's own columns
     * @param strict whether equal values are ruled out too
     */
    public record Bound(Expr value, boolean descending, boolean strict) {}

    public List<Type> pairSchema(List<Type> probeSchema, List<Type> buildSchema) {
        return Stream.concat(
                        outputs(probe, probeSchema, type.keepsUnmatchedRight()),
                        outputs(build, buildSchema, type.givesPairs() && type.keepsUnmatchedLeft()))
                .toList();
    }

    public List<Type> schema(List<Type> probeSchema, List<Type> buildSchema) {
        return type.givesPairs()
                ? pairSchema(probeSchema, buildSchema)
                : Stream.concat(
                                outputs(probe, probeSchema, false),
                                type == JoinType.MARK ? Stream.of(Type.BOOL) : Stream.empty())
                        .toList();
    }

    private static Stream<Type> outputs(Side side, List<Type> schema, boolean padded) {
        return side.outputs().stream().map(schema::get).map(type -> padded ? type.orNull() : type);
    }

    void check(List<Type> probeSchema, List<Type> buildSchema) {
        if (!Plan.select(probeSchema, probe.keys()).equals(Plan.select(buildSchema, build.keys()))) {
            throw new IllegalArgumentException("keys of different types cannot be compared");
        }
        if (probe.bounds().size() != build.bounds().size() || build.bounds().size() > MOST_BOUNDS) {
            throw new IllegalArgumentException("an index takes up to two inequalities, each with both its halves");
        }
    }
}
