package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexContext;
import dev.tarn.executor.vertex.VertexRunner;
import dev.tarn.executor.vertex.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Ways to run a job that must not change what it gives. */
@SuppressWarnings("ImmutableEnumChecker") // Tuning is a record of primitives.
public enum RunMode {
    ONE_AU(1, Tuning.DEFAULT),
    SEVERAL_AUS(4, Tuning.DEFAULT),
    TINY_BATCHES_AND_SPLITS(3, new Tuning(2, 8, 11, 40, Tuning.DEFAULT.operatorBytes(), true)),
    ALWAYS_SPILLING(2, new Tuning(3, 64, 200, 1 << 20, 1, false)),

    /** As on a host with other machines: each vertex and result crosses the wire. */
    OVER_THE_WIRE(2, new Tuning(64, 256, 500, 300, 2000, true));

    private final int au;
    private final Tuning tuning;

    RunMode(int au, Tuning tuning) {
        this.au = au;
        this.tuning = tuning;
    }

    public Tuning tuning() {
        return tuning;
    }

    public int au() {
        return au;
    }

    public Engine newEngine() {
        return newEngine(true);
    }

    /** Runs plans as they were bound, which tells a fault in a rule from one in an operator. */
    public Engine newEngineWithoutRules() {
        return newEngine(false);
    }

    private Engine newEngine(boolean rewrites) {
        return new Engine(
                new MemoryBudget(512 << 20),
                tuning,
                this == OVER_THE_WIRE ? RunMode::overTheWire : VertexRunner::run,
                rewrites);
    }

    static VertexResult overTheWire(Vertex vertex, VertexContext context) {
        try {
            Vertex received = Wire.decode(Wire.encode(vertex), Vertex.class);
            assertThat(received).isEqualTo(vertex);
            return Wire.decode(Wire.encode(VertexRunner.run(received, context)), VertexResult.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
