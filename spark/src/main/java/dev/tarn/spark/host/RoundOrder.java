package dev.tarn.spark.host;

import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.host.Attempt;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a round's vertices have in common. Its shuffle has a partition for their reports, then some for what each delivers
 * to the driver, and then one for each bucket that is kept.
 *
 * @param inputs by the number of the stage that wrote them
 * @param poolBytes for each executor
 */
record RoundOrder(
        String stage,
        Vertex.Template template,
        int vertices,
        int keptBuckets,
        boolean mayRerun,
        Map<Integer, Input> inputs,
        long poolBytes,
        SparkEngine.SettingsFiles settings) {
    static final int REPORTS = 0;

    /** The driver fetches an output in pieces of about this size. */
    static final int PIECE_BYTES = 8 << 20;

    private static final int PARTITIONS_FOR_PIECES = 1024;

    /** One vertex of the round. */
    record Assignment(int index, Attempt attempt) {}

    /** How it ended, and the size of each piece that it delivers and each bucket that has rows. */
    record Report(
            int index,
            VertexResult result,
            long nanos,
            long spilledBytes,
            List<Long> pieces,
            Map<Integer, Long> buckets) {}

    /** An earlier output. If it was broadcast, {@code copy} is its index, and otherwise 0, which is this order's own. */
    record Input(List<Long> bytes, int copy, List<Source> sources) {}

    /** Where a round has an output's first bucket, and which of its vertices do not count. */
    record Source(int input, int firstPartition, Set<Long> rejected) {}

    /** To fetch a piece, a task reads its whole partition, so a vertex's pieces are spread over as many as can be afforded. */
    int partitionOfPiece(int index, int piece) {
        return 1 + index * partitionsPerVertex() + piece % partitionsPerVertex();
    }

    private int partitionsPerVertex() {
        return keptBuckets > 0 ? 1 : Math.max(1, PARTITIONS_FOR_PIECES / vertices);
    }

    int partitionOfBucket(int bucket) {
        return partitionOfPiece(vertices, 0) + bucket;
    }

    static long tagOfPiece(int index, int piece) {
        return (long) index << Integer.SIZE | piece;
    }
}
