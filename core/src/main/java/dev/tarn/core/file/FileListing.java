package dev.tarn.core.file;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import java.util.List;
import java.util.function.Predicate;

/** Files that are best found once it is known which rows are wanted, as those in a lake table's log are. */
public interface FileListing {
    /**
     * At least those that have rows within the bounds, and only those whose values pass. Throws a {@link JobFailure} if it cannot
     * tell.
     *
     * @param bounds as {@link dev.tarn.core.plan.Plan.Extract} has them
     * @param values tests those of the virtual columns
     */
    List<InputFile> matching(Expr bounds, Predicate<List<Expr.Constant>> values);
}
