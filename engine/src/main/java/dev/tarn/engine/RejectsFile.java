package dev.tarn.engine;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.format.RejectedRows;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.planner.job.BoundScript;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The staged file that takes one extract's bad rows. */
final class RejectsFile {
    private final BoundScript.Rejects target;
    private final Transaction transaction;
    private final OutputFile file;
    private final Consumer<Bytes> summary;
    private Optional<Problem> warning = Optional.empty();

    RejectsFile(BoundScript.Rejects target, Transaction transaction, WrittenFiles written) {
        this.target = target;
        this.transaction = transaction;
        file = transaction.stage(target.location());
        file.append(Bytes.of(RejectedRows.HEADER));
        summary = written.addRejects(target.location(), file);
    }

    void append(Bytes rows) {
        file.append(rows);
        summary.accept(rows);
    }

    /** If too many rows were rejected, it has the job's other work stopped, publishes this file alone and fails the job. */
    void conclude(long rows, Runnable stopOtherWork) {
        String rejected =
                rows == 1 ? "1 bad row was rejected" : String.format(Locale.ROOT, "%,d bad rows were rejected", rows);
        String where = target.location() + " has the file, line and reason of each.";
        if (rows > target.most()) {
            stopOtherWork.run();
            transaction.commitOnly(file);
            throw JobFailure.user(rejected + ", but maxRejects is " + target.most() + ".", where);
        }
        if (rows > 0) {
            warning = Optional.of(Problem.user(rejected + ".", where));
        }
    }

    /** It names this file, so it is true only of a job that commits. */
    Optional<Problem> warning() {
        return warning;
    }
}
