package dev.tarn.engine;

import dev.tarn.engine.commit.Scratch;
import dev.tarn.planner.catalog.StoredFile;
import dev.tarn.planner.sql.statement.SessionState;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Carries temporary tables and views, {@code USE} and {@code SET} from one SQL job to the next. A job that fails leaves it as
 * it was. Its jobs run one at a time, and closing it removes the temporary tables' files.
 */
public final class SqlSession implements AutoCloseable {
    private final Path spill;
    private SessionState state = SessionState.initial(Optional.of(this::folder));
    private @Nullable Scratch scratch;
    private final Inferences.Recent inferences = new Inferences.Recent();

    /** Temporary tables are kept under {@code spill}, in a folder that is made for the first. */
    public SqlSession(Path spill) {
        this.spill = spill;
    }

    private synchronized Path folder() {
        if (scratch == null) {
            scratch = Scratch.create(spill);
        }
        return scratch.folder();
    }

    Inferences.Recent inferences() {
        return inferences;
    }

    synchronized SessionState state() {
        return state;
    }

    synchronized void advanceTo(SessionState next) {
        for (StoredFile file : state.files()) {
            // One that cannot be deleted now goes with the folder.
            if (next.files().stream().noneMatch(kept -> kept.path().equals(file.path()))) {
                FileUtils.deleteQuietly(folder().resolve(file.path()).toFile());
            }
        }
        state = next;
    }

    @Override
    public synchronized void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
