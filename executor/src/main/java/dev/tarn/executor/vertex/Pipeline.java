package dev.tarn.executor.vertex;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.operator.Operator;
import dev.tarn.executor.operator.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** Operators in a row. It alone moves batches and signals between them, and checks for cancellation as it does. */
final class Pipeline implements Operator {
    private final Deque<Operator> operators = new ArrayDeque<>();
    private final Workspace workspace;

    Pipeline(Operator last, Workspace workspace) {
        operators.add(last);
        this.workspace = workspace;
    }

    /** Puts an operator in front, which is made with the consumer of its output. */
    <T extends Operator> T prepend(Function<Consumer<Batch>, T> factory) {
        Operator next = operators.getFirst();
        var made = new AtomicReference<Operator>();
        T operator = factory.apply(batch -> {
            workspace.checkCancelled();
            try {
                next.accept(batch);
            } catch (JobFailure failure) {
                // So that a scan can tell which line of its file is to blame.
                throw failure.row() == JobFailure.NO_ROW
                        ? failure
                        : failure.inRow(requireNonNull(made.get()).inputRowOf(failure.row()));
            }
        });
        made.set(operator);
        operators.addFirst(operator);
        return operator;
    }

    @Override
    public void accept(Batch batch) {
        operators.getFirst().accept(batch);
    }

    @Override
    public void endPartition() {
        operators.forEach(Operator::endPartition);
    }

    @Override
    public void finish() {
        operators.forEach(Operator::finish);
    }
}
