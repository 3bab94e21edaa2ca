package dev.tarn.core.operator;

import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.Allotment;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOSupplier;

/** Lends operators their batches, memory and spill space, and takes it all back when it is closed. */
public final class Workspace implements AutoCloseable {
    private final SpillArea spillArea;
    private final Tuning tuning;
    private final EvaluationContext evaluation;
    private final BooleanSupplier cancelled;
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();

    /** It must be made on the thread that will run its operators. */
    public Workspace(SpillArea spillArea, Tuning tuning, EvaluationContext evaluation, BooleanSupplier cancelled) {
        this.evaluation = evaluation;
        this.spillArea = spillArea;
        this.tuning = tuning;
        this.cancelled = cancelled;
        cleanUps.push(Footprint.drawOn(spillArea.pool()));
    }

    private Workspace(Workspace outer) {
        evaluation = outer.evaluation;
        spillArea = outer.spillArea;
        tuning = outer.tuning;
        cancelled = outer.cancelled;
    }

    /** A workspace for something that may end sooner than this one, and is closed with it otherwise. */
    public Workspace nested() {
        var inner = new Workspace(this);
        Runnable closing = inner::close;
        onClose(closing);
        inner.onClose(() -> cleanUps.removeFirstOccurrence(closing));
        return inner;
    }

    public SpillArea spillArea() {
        return spillArea;
    }

    public Tuning tuning() {
        return tuning;
    }

    public EvaluationContext evaluation() {
        return evaluation;
    }

    public int batchRows() {
        return tuning.batchRows();
    }

    public Column newColumn(Type type) {
        return newColumn(type, batchRows());
    }

    public Column newColumn(Type type, int rows) {
        return type.kind().width() > 0 ? new Column(type, rows) : new Column(type, rows, newReservation()::growTo);
    }

    public Batch newBatch(List<Type> schema) {
        return new Batch(schema.stream().map(this::newColumn).toArray(Column[]::new));
    }

    public Reservation newReservation() {
        var reservation = new Reservation(spillArea.pool());
        onClose(reservation::close);
        return reservation;
    }

    public Allotment newAllotment() {
        var allotment = new Allotment(spillArea.pool(), this::checkCancelled);
        onClose(allotment::close);
        return allotment;
    }

    public BucketStore newBuckets(int count) {
        var store = new BucketStore(spillArea, count);
        onClose(store::close);
        return store;
    }

    public Path newScratchFile(InputStream content) throws IOException {
        Path file = spillArea.copyOf(content);
        onClose(() -> spillArea.delete(file));
        return file;
    }

    /** The same, but made once for all of the job's vertices on this machine, and kept until the job ends. */
    public Path sharedScratchFile(InputFile original, IOSupplier<InputStream> content) throws IOException {
        return spillArea.sharedCopyOf(original, content, this::checkCancelled);
    }

    public void onClose(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    public void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /** One clean-up that fails does not keep the others from running. */
    @Override
    public void close() {
        try {
            while (!cleanUps.isEmpty()) {
                cleanUps.pop().run();
            }
        } finally {
            if (!cleanUps.isEmpty()) {
                close();
            }
        }
    }
}
