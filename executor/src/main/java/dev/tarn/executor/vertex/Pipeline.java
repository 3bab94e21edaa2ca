package dev.tarn.executor.vertex;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.LateReadFailure;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.result.OperatorWork;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.operator.LimitOperator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A vertex's operators in a row, numbered from their source, which is 0, to the sink. It alone moves batches and signals
 * between them, and as it does it checks for cancellation, counts rows and charges time.
 */
final class Pipeline implements Operator {
    private final Operator[] operators;
    private final long[] rows;
    private final long[] nanos;
    private final Workspace workspace;

    /** The operator at work. A failure leaves it as it is, so it then names the one that failed. */
    private int current;

    /** The limit that has all its rows, or else the source. The operators up to it have nothing more to do. */
    private int satisfied;

    private long since = System.nanoTime();

    /** For so many operators after the source. */
    Pipeline(int length, Workspace workspace) {
        operators = new Operator[length + 1];
        operators[0] = batch -> {};
        rows = new long[operators.length];
        nanos = new long[operators.length];
        this.workspace = workspace;
    }

    /** Makes the operator at a position, with the consumer of its output. */
    void place(int position, Function<Consumer<Batch>, Operator> factory) {
        int caller = enter(position);
        operators[position] = factory.apply(batch -> handOn(position, batch));
        enter(caller);
    }

    /** Takes what the source gives. */
    @Override
    public void accept(Batch batch) {
        try {
            handOn(0, batch);
        } catch (LateReadFailure ofSource) {
            enter(0);
            throw ofSource;
        }
    }

    private void handOn(int from, Batch batch) {
        workspace.checkCancelled();
        rows[from] += batch.rows();
        enter(from + 1);
        try {
            operators[from + 1].accept(batch);
        } catch (JobFailure failure) {
            // So that a scan can tell which line of its file is to blame.
            throw from == 0 || failure.row() == JobFailure.NO_ROW
                    ? failure
                    : failure.inRow(operators[from].inputRowOf(failure.row()));
        }
        enter(from);
    }

    @Override
    public void endPartition() {
        signal(Operator::endPartition);
    }

    @Override
    public void finish() {
        boolean finished = false;
        while (!finished) {
            finished = untilSatisfied(() -> signal(Operator::finish));
        }
    }

    /** Does work that feeds it, and says whether that came to its end before a limit had all its rows. */
    boolean untilSatisfied(Runnable work) {
        try {
            work.run();
            return true;
        } catch (LimitOperator.Satisfied enough) {
            satisfied = enter(0);
            return false;
        }
    }

    private void signal(Consumer<Operator> signal) {
        for (int position = satisfied + 1; position < operators.length; position++) {
            enter(position);
            signal.accept(operators[position]);
        }
        enter(0);
    }

    private int enter(int position) {
        long now = System.nanoTime();
        nanos[current] += now - since;
        since = now;
        int left = current;
        current = position;
        return left;
    }

    List<Bound> boundsAt(int position) {
        return operators[position].bounds();
    }

    int current() {
        return current;
    }

    /** The sink is counted with the rows that it took. */
    List<OperatorWork> work() {
        enter(current);
        int sink = operators.length - 1;
        return IntStream.rangeClosed(0, sink)
                .mapToObj(position -> new OperatorWork(rows[Math.min(position, sink - 1)], nanos[position]))
                .toList();
    }
}
