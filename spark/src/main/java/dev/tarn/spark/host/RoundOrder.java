package dev.tarn.spark.host;

import dev.tarn.core.plan.Vertex;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.Placements;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a round's vertices have in common. Its shuffle has a partition for their reports, then some for the segments that each
 * keeps, and then one for each bucket of rows.
 *
 * @param inputs by the number of the stage that wrote them
 */
record RoundOrder(
        String stage,
        Vertex.Template template,
        int vertices,
        int keptBuckets,
        Placements placements,
        boolean mayRerun,
        Map<Integer, Input> inputs) {
    static final int REPORTS = 0;

    private static final int PARTITIONS_FOR_SEGMENTS = 1024;

    /** What an executor needs for a round of any kind. */
    record Setup(long poolBytes, SparkEngine.SettingsFiles settings) {}

    /** One vertex of the round. */
    record Assignment(int index, Attempt attempt) {}

    /** How it ended, and the size of each bucket that has rows. */
    record Report(
            int index, AttemptWriter.Outcome outcome, long nanos, long spilledBytes, Map<Integer, Long> buckets) {}

    /** An earlier output. If it was broadcast, {@code copy} is its index, and otherwise 0, which is this order's own. */
    record Input(List<Long> bytes, int copy, List<Source> sources) {}

    /** Where a round has an output's first bucket, and which of its vertices do not count. */
    record Source(int input, int firstPartition, Set<Long> rejected) {}

    /** To fetch a chunk, a task reads its whole partition, so a vertex's are spread over as many as can be afforded. */
    int partitionsPerVertex() {
        if (!placements.areAnyKept()) {
            return 0;
        }
        return keptBuckets > 0 ? 1 : Math.max(1, PARTITIONS_FOR_SEGMENTS / vertices);
    }

    int firstPartitionOf(int index) {
        return 1 + index * partitionsPerVertex();
    }

    int partitionOfBucket(int bucket) {
        return firstPartitionOf(vertices) + bucket;
    }
}
