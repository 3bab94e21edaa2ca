package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexRunner;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;

/** Has another job commit after one has compiled, and before its first vertex. */
final class Overtaking {
    private Overtaking() {}

    /** For the job that is overtaken. The other must end with no error or warning. */
    static Engine by(IOSupplier<JobReport> other) {
        var pending = new AtomicBoolean(true);
        return new Engine(new MemoryBudget(1 << 28), Tuning.DEFAULT, (vertex, context) -> {
            if (pending.getAndSet(false)) {
                assertThat(Uncheck.get(other).diagnostics()).isEmpty();
            }
            return VertexRunner.run(vertex, context);
        });
    }
}
