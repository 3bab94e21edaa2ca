package dev.tarn.engine.host;

import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.type.Digits;
import dev.tarn.planner.physical.StageOutput;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** A finished stage's output, wherever its host keeps it. Closing it frees its rows, and its sizes stay known. */
public abstract class Shuffle implements StageOutput, AutoCloseable {
    private final Measures measures;
    private final Map<InputFile, List<Checkpoint>> checkpoints;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** The ledger need not be complete yet. */
    protected Shuffle(StageLedger ledger) {
        measures = ledger.measures();
        checkpoints = ledger.checkpoints();
    }

    @Override
    public final long rows() {
        return measures.rows();
    }

    @Override
    public final List<Long> rowsBeforeBuckets() {
        return measures.rowsBeforeVertices();
    }

    @Override
    public final List<String> boundaries(int ranges) {
        return measures.boundaries(ranges);
    }

    @Override
    public final Digits digits(int column) {
        return measures.digits(column);
    }

    @Override
    public final Map<InputFile, List<Checkpoint>> checkpoints() {
        return checkpoints;
    }

    protected abstract void free();

    final boolean isClosed() {
        return closed.get();
    }

    /** It is closed after its last reader, and by its host again. */
    @Override
    public final void close() {
        if (closed.compareAndSet(false, true)) {
            free();
        }
    }
}
