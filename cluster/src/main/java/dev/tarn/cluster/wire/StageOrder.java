package dev.tarn.cluster.wire;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tarn.core.plan.Vertex;
import dev.tarn.engine.segment.Placements;
import java.util.List;
import java.util.Map;

/**
 * What a stage's attempts have in common, which each worker is told once.
 *
 * @param keptBuckets how many buckets stay on the worker; 0 if it keeps no rows
 * @param inputs by the number of the stage that wrote them
 */
public record StageOrder(Vertex.Template template, int keptBuckets, Placements placements, Map<Integer, Input> inputs) {
    public record Input(List<Holder> holders, List<Place> buckets) {}

    /** What one node keeps of a shuffle. */
    public record Holder(long node, Address address, long segment) {}

    /** The holders that have part of a bucket. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Place(long bytes, int firstHolder, int endHolder) {}
}
