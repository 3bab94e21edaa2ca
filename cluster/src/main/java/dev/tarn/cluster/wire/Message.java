package dev.tarn.cluster.wire;

import dev.tarn.core.file.VertexInput;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.Manifest;
import java.util.List;
import java.util.Map;

/** All that nodes say to each other. A request that has no other answer gets {@link Done}. */
public sealed interface Message {
    record Done() implements Message {}

    /** The answer to any request that cannot be met. */
    record Refused(String reason) implements Message {}

    /** Opens a connection, and is answered in kind. */
    record Hello(String version, String nonce) implements Message {}

    /** Shows that the sender has the token, and is answered in kind. */
    record Proof(String signature) implements Message {}

    /** From a worker, which the others reach at that address. */
    record Join(Address address, int slots, int cores, long heapBytes) implements Message {}

    /** Sets aside the memory of so many slots. */
    record OpenJob(long job, int slots) implements Message {}

    /** Stops and frees all that the job has on the worker. */
    record CloseJob(long job) implements Message {}

    /** Its body is a {@link StageOrder}. It comes again when the stage's inputs have moved. */
    record OpenStage(long job, long stage) implements Message {}

    /** Answered with {@link Ran} or {@link Unreachable}, after any number of {@link Advanced}. */
    record Run(long job, long stage, long attempt, int position, int branch, VertexInput vertexInput)
            implements Message {}

    record Advanced(long bytes) implements Message {}

    /**
     * An attempt has ended.
     *
     * @param spilledBytes by the whole job on this worker
     */
    record Ran(VertexResult result, Manifest manifest, long spilledBytes) implements Message {}

    /**
     * Answered with {@link Concatenated} or {@link Unreachable}.
     *
     * @param holders of the kept segments that it reads, by their files
     */
    record Concatenate(long job, long attempt, ConcatVertex vertex, Map<String, StageOrder.Holder> holders)
            implements Message {}

    record Concatenated(ConcatVertex.Result result) implements Message {}

    /** Asks for a {@link Chunk} with some bytes of an output's segment that the node keeps. */
    record Read(String file, long from, int length) implements Message {}

    /** An attempt could not get its input from that node. */
    record Unreachable(long node, String reason) implements Message {}

    record Cancel(long job, long attempt) implements Message {}

    /** Leaves the rows of these attempts in a new segment. Answered with {@link Kept}. */
    record CloseStage(long job, long stage, long segment, List<Long> accepted) implements Message {}

    /** The size of each bucket that has any rows. */
    record Kept(Map<Integer, Long> bytes) implements Message {}

    /** Asks for a {@link Chunk}: the bucket's first if {@code cursor} is 0. */
    record Fetch(long segment, int bucket, long cursor) implements Message {}

    /** Its body has the blocks. The cursor is for the next one, or 0 after the last. */
    record Chunk(long cursor) implements Message {}

    record Free(long segment) implements Message {}
}
