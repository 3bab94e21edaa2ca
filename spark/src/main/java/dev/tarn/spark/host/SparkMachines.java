package dev.tarn.spark.host;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.host.Machines;
import dev.tarn.engine.host.SegmentsLost;
import dev.tarn.engine.host.StartOver;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.Round;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job's executors, as they join the segments of its outputs. Those that they keep stay in Spark's shuffles until the job ends. */
final class SparkMachines implements Machines, AutoCloseable {
    private static final long BYTES_AT_ONCE = 32 << 20;

    private final SparkEngine engine;
    private final Waiting waiting;
    private final Map<Long, Round> rounds = new ConcurrentHashMap<>();
    private final Map<String, ShuffledSegment> places = new ConcurrentHashMap<>();

    SparkMachines(SparkEngine engine, Waiting waiting) {
        this.engine = engine;
        this.waiting = waiting;
    }

    void noteKept(Round round, RoundOrder order, RoundOrder.Report report) {
        for (var segment : ShuffledSegment.allOf(report.outcome().manifest(), round.number(), order, report.index())) {
            rounds.put(round.number(), round);
            places.put(segment.file(), segment);
        }
    }

    void freeUnlessItHasSegments(Round round) {
        if (!rounds.containsKey(round.number())) {
            round.free();
        }
    }

    private ShuffledSegment placeOf(String file) {
        return requireNonNull(places.get(file));
    }

    private Round roundOf(long number) {
        return requireNonNull(rounds.get(number));
    }

    @Override
    public List<ConcatVertex.Result> concatenate(List<ConcatVertex> vertices) {
        List<Long> inputs = vertices.stream()
                .flatMap(vertex -> vertex.kept().stream())
                .map(range -> placeOf(range.file()).round())
                .distinct()
                .toList();
        List<byte[]> descriptions = new ArrayList<>();
        for (ConcatVertex vertex : vertices) {
            var order = new ConcatOrder(
                    descriptions.size(),
                    vertex,
                    Maps.toMap(Lists.transform(vertex.kept(), FileSpan.Stored::file), this::placeOf),
                    inputs);
            descriptions.add(Trailers.mark(Trailers.recordOf(order), Trailers.CONCAT, 0, 0));
        }
        Cluster.Copy setup = engine.cluster().broadcast(new byte[][][] {{Trailers.recordOf(engine.setup())}});
        Round round = engine.cluster()
                .map(
                        descriptions,
                        1,
                        List.of(setup),
                        inputs.stream().map(this::roundOf).toList());
        try {
            byte[][] reports = waiting.await(round.start(RoundOrder.REPORTS)).get(0);
            round.free();
            return Stream.of(reports)
                    .map(record -> Trailers.messageOf(record, ConcatOrder.Report.class))
                    .sorted(Comparator.comparingInt(ConcatOrder.Report::index))
                    .map(report -> checked(report.result()))
                    .toList();
        } catch (RerunRefused refused) {
            throw lossOf(refused);
        } finally {
            setup.release();
        }
    }

    private static ConcatVertex.Result checked(ConcatVertex.Result result) {
        if (result.problem() != null) {
            throw new JobFailure(result.problem());
        }
        return result;
    }

    /** Spark does not say which of a round's tasks it has lost. */
    private RuntimeException lossOf(RerunRefused refused) {
        return rounds.containsKey(refused.round())
                ? new SegmentsLost(Maps.filterValues(places, place -> place.round() == refused.round())
                        .keySet())
                : new StartOver(String.valueOf(refused.getMessage()));
    }

    @Override
    public KeptSegments fetch(List<FileSpan.Stored> ranges, Path scratch) throws IOException {
        try {
            return FetchedSegments.of(ranges, this::placeOf, scratch, this::collect);
        } catch (RerunRefused refused) {
            throw lossOf(refused);
        }
    }

    private void collect(long round, List<ShuffledSegment.Chunk> chunks, Consumer<byte[]> records) {
        Deque<ShuffledSegment.Chunk> left = new ArrayDeque<>(chunks);
        while (!left.isEmpty()) {
            List<ShuffledSegment.Chunk> some = new ArrayList<>();
            for (long bytes = 0; bytes < BYTES_AT_ONCE && !left.isEmpty(); ) {
                bytes += left.element().length();
                some.add(left.removeFirst());
            }
            int[] partitions = some.stream()
                    .mapToInt(ShuffledSegment.Chunk::partition)
                    .distinct()
                    .toArray();
            Set<Long> tags = some.stream().map(ShuffledSegment.Chunk::tag).collect(Collectors.toSet());
            waiting.await(roundOf(round).collect(partitions, tags)).stream()
                    .flatMap(Stream::of)
                    .forEach(records);
        }
    }

    @Override
    public void close() {
        rounds.values().forEach(Round::free);
    }
}
