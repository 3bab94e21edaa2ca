package dev.tarn.cluster.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.coordinator.Coordinator;
import dev.tarn.cluster.job.Parallelism;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.worker.Machine;
import dev.tarn.engine.JobOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobQueueTest {
    private final Map<UUID, String> names = new HashMap<>();
    private JobQueue queue = new JobQueue(poolOf(4, 1 << 30));

    private UUID add(String name, int priority, Parallelism parallelism) {
        var id = new UUID(0, names.size());
        queue.add(new JobQueue.Entry(id, priority, names.size(), parallelism));
        names.put(id, name);
        return id;
    }

    private List<String> start() {
        return Stream.generate(queue::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .map(grant -> names.get(grant.id()) + " on " + grant.au())
                .toList();
    }

    @Test
    void theLowerPriorityGoesFirstAndThenTheOlder() {
        add("late", 9, Parallelism.of(1));
        add("older", 5, Parallelism.of(1));
        add("newer", 5, Parallelism.of(1));
        add("urgent", 1, new Parallelism(0, 30));
        assertThat(start()).containsExactly("urgent on 2", "older on 1", "newer on 1");
    }

    @Test
    void smallJobsDoNotOvertakeALargeOneThatWaits() {
        UUID running = add("running", 5, Parallelism.of(1));
        assertThat(start()).hasSize(1);
        UUID large = add("large", 5, Parallelism.of(100));
        UUID small = add("small", 5, Parallelism.of(1));
        assertThat(start()).isEmpty();
        assertThat(queue.whyWaiting(large))
                .contains("It needs 4 of the service's 4 AUs, and running jobs leave 3 free.");
        assertThat(queue.whyWaiting(small)).contains("1 job is ahead of it in the queue.");

        queue.remove(running);
        assertThat(start()).containsExactly("large on 4");
        queue.remove(large);
        assertThat(start()).containsExactly("small on 1");
    }

    @Test
    void fewerJobsRunThanThereAreAusIfMemoryIsShort() {
        queue = new JobQueue(poolOf(16, 128 << 20));
        List<UUID> jobs = Stream.of("a", "b", "c")
                .map(name -> add(name, 1, Parallelism.of(1)))
                .toList();
        assertThat(start()).hasSize(2);
        assertThat(queue.whyWaiting(jobs.get(2)).orElseThrow()).contains("no memory");
    }

    private static Pool poolOf(int slots, long heapBytes) {
        var own = new Machine("The service", slots, heapBytes, JobOptions.under(Path.of("")));
        return new Coordinator(
                new Coordinator.Settings(
                        own, Address.COORDINATOR, new Token("unused"), Optional.empty(), Duration.ZERO),
                line -> {});
    }
}
