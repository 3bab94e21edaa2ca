package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.wire.Frame;
import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.result.OperatorWork;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Type;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.planner.physical.OperatorTree;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.physical.StageVertices;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real scheduler, with nodes that only pretend to run vertices. */
@Timeout(120)
class SimulationTest {
    private static final VertexResult ONE_ROW = new VertexResult(
            List.of(new OperatorWork(1, 0), new OperatorWork(1, 0)),
            1,
            List.of(),
            List.of(),
            null,
            null,
            VertexResult.NO_OPERATOR);
    private static final Plan SOURCE = new Plan.Values(List.of(Type.INT), List.of());

    @TempDir
    Path folder;

    private final Roster roster = new Roster();
    private final List<Problem> warnings = new ArrayList<>();
    private final AtomicInteger runs = new AtomicInteger();
    private final AtomicInteger cancels = new AtomicInteger();

    private Node addNode(Function<Message.Run, CompletableFuture<Frame>> vertices) {
        var node =
                new Node(new Message.Join(new Address("node", roster.slots()), 1, 1, 1 << 30), (request, notices) -> {
                    if (request.message() instanceof Message.Run run) {
                        runs.incrementAndGet();
                        return vertices.apply(run);
                    }
                    cancels.addAndGet(request.message() instanceof Message.Cancel ? 1 : 0);
                    return Peer.answer(
                            request.message() instanceof Message.CloseStage
                                    ? new Message.Kept(Map.of(0, 1L))
                                    : new Message.Done());
                });
        roster.add(node);
        return node;
    }

    private static CompletableFuture<Frame> ending(VertexResult result) {
        return Peer.answer(new Message.Ran(result, Manifest.NONE, 0));
    }

    private Host open(int au) {
        var area = new SpillArea(folder, new MemoryPool(1 << 20), true);
        return new ClusterHosts(roster, Tuning.DEFAULT, 1 << 30)
                .open(au, new Host.Services(new LocalStore(), area, () -> false, warnings::add));
    }

    private static StageLedger ledger(
            int number, Plan plan, Sink sink, List<VertexInput> vertexInputs, Map<Integer, Shuffle> inputs) {
        var read = new TreeSet<>(inputs.keySet());
        var source = new OperatorTree.Source(plan, List.of(), OptionalInt.empty(), Site.NONE);
        var stage = new Stage(number, source, sink, new Stage.Exchange(), Site.NONE, read, read, 0, List.of());
        List<StageVertices.Part> parts = vertexInputs.stream()
                .map(vertexInput -> new StageVertices.Part(0, vertexInput, 0))
                .toList();
        return new StageLedger(
                new StageVertices(stage, stage.branches(), parts, Tuning.DEFAULT), inputs, new EvaluationContext(0, 0));
    }

    private static StageLedger producers(int vertices, Sink sink) {
        return ledger(1, SOURCE, sink, Collections.nCopies(vertices, new VertexInput.Whole()), Map.of());
    }

    private static StageLedger consumersOf(Shuffle input) {
        List<VertexInput> vertexInputs = IntStream.range(0, input.bucketCount())
                .<VertexInput>mapToObj(bucket -> new VertexInput.BucketRange(bucket, bucket + 1))
                .toList();
        return ledger(
                2, new Plan.ShuffleRead(1, SOURCE.schema(), 0, false), Sink.Keep.PLAIN, vertexInputs, Map.of(1, input));
    }

    /** All of the scheduler's work is on the calling thread, and what it allocates stands for both its time and its memory. */
    private long bytesAllocatedFor(int vertices, Sink sink) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        try (Host host = open(roster.slots())) {
            Shuffle produced = host.shuffle(producers(vertices, sink), Delivery.NONE);
            assertThat(produced.rows()).isEqualTo(vertices);
            assertThat(host.shuffle(consumersOf(produced), Delivery.NONE).rows())
                    .isEqualTo(produced.bucketCount());
        }
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @Test
    void theWorkGrowsWithProducersPlusConsumers() {
        IntStream.range(0, 1000).forEach(node -> addNode(run -> ending(ONE_ROW)));
        for (Sink sink : List.of(new Sink.Shuffle(1), Sink.Keep.PLAIN)) {
            long few = bytesAllocatedFor(10_000, sink);
            assertThat(bytesAllocatedFor(100_000, sink)).isLessThan(12 * few).isLessThan(100_000L * (16 << 10));
        }
    }

    @Test
    void aStragglerGetsASecondTryOnAnotherNode() {
        addNode(run -> new CompletableFuture<>());
        addNode(run -> ending(ONE_ROW));
        try (Host host = open(2)) {
            assertThat(host.shuffle(producers(10, new Sink.Shuffle(1)), Delivery.NONE)
                            .rows())
                    .isEqualTo(10);
        }
        assertThat(List.of(runs.get(), cancels.get())).containsExactly(11, 1);
    }

    @Test
    void aUsersErrorIsNotTriedAgain() {
        addNode(run -> ending(VertexResult.failed(Problem.user("It divides by zero.", ""))));
        try (Host host = open(1)) {
            assertThatThrownBy(() -> host.shuffle(producers(1, Sink.Keep.PLAIN), Delivery.NONE))
                    .hasMessage("It divides by zero.");
        }
        assertThat(runs).hasValue(1);
    }

    @Test
    void aNodeThatKeepsFailingIsDismissedUnlessItIsTheLast() {
        addNode(run -> ending(
                VertexResult.failed(JobFailure.system("Its disk is full.", "").problem())));
        try (Host host = open(1)) {
            assertThatThrownBy(() -> host.shuffle(producers(1, Sink.Keep.PLAIN), Delivery.NONE))
                    .hasMessage("A vertex failed 6 times. Its disk is full.");
        }
        addNode(run -> ending(ONE_ROW));
        try (Host host = open(2)) {
            assertThat(host.shuffle(producers(50, Sink.Keep.PLAIN), Delivery.NONE)
                            .rows())
                    .isEqualTo(50);
        }
        assertThat(warnings)
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("stopped using", "Its disk is full.");
    }

    @Test
    void aJobThatHasLostEveryNodeGoesOnWithTheNextToJoin() {
        Node first = addNode(run -> ending(ONE_ROW));
        try (Host host = open(1)) {
            Shuffle produced = host.shuffle(producers(5, Sink.Keep.PLAIN), Delivery.NONE);
            roster.remove(first);
            var unused = CompletableFuture.runAsync(
                    () -> addNode(run -> ending(ONE_ROW)),
                    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
            StageLedger consumers = consumersOf(produced);
            runs.set(0);
            host.shuffle(consumers, Delivery.NONE);
            assertThat(consumers.rowsWritten()).isEqualTo(5);
            assertThat(runs).hasValue(10);
            assertThat(host.auSecondsMissed()).isPositive();
        }
    }
}
