package dev.tarn.engine;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.files.Places;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lends a workspace to those who look into files outside any vertex. */
public record Inspection(Places places, MemoryPool pool) {
    public <T> T withWorkspace(Function<Workspace, T> action) {
        try (var scratch = new LazyScratch(places.spill());
                var workspace = new Workspace(
                        new SpillArea(scratch::folder, pool, true),
                        Tuning.DEFAULT,
                        new EvaluationContext(0, 0),
                        Cancellation::isRequested)) {
            return action.apply(workspace);
        }
    }

    /** Few looks need a copy of a file. */
    private static final class LazyScratch implements AutoCloseable {
        private final Path parent;
        private @Nullable Scratch made;

        LazyScratch(Path parent) {
            this.parent = parent;
        }

        synchronized Path folder() {
            if (made == null) {
                made = Scratch.create(parent);
            }
            return made.folder();
        }

        @Override
        public synchronized void close() {
            if (made != null) {
                made.close();
            }
        }
    }
}
