package dev.tarn.spark.host;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.store.Stores;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.RemoteMachine;
import dev.tarn.spark.port.RoundTask;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A task that joins segments.
 *
 * @param places of the kept ones that it reads, by their files
 * @param rounds the number of each of its round's inputs
 */
record ConcatOrder(int index, ConcatVertex vertex, Map<String, ShuffledSegment> places, List<Long> rounds) {
    record Report(int index, ConcatVertex.Result result) {}

    Report run(RoundTask task, RemoteMachine machine, Stores stores) throws IOException {
        FetchedSegments.Source shuffles = (round, chunks, records) -> chunks.stream()
                .map(ShuffledSegment.Chunk::partition)
                .distinct()
                .forEach(partition -> Stream.generate(task.read(rounds.indexOf(round), partition))
                        .takeWhile(Optional::isPresent)
                        .forEach(record -> records.accept(record.orElseThrow())));
        try (var kept = FetchedSegments.of(
                vertex.kept(), file -> requireNonNull(places.get(file)), machine.scratch(), shuffles)) {
            return new Report(index, vertex.run(machine, stores, kept));
        }
    }
}
