package dev.tarn.functions.sql;

import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;

public final class SubqueryChecks {
    private SubqueryChecks() {}

    @SqlFunction("BOOLEAN $at_most_one_row(BIGINT rows)")
    public static boolean atMostOneRow(long rows) {
        if (rows > 1) {
            throw new EvaluationException(
                    "InvalidOperationException",
                    "This subquery stands for one value, but has " + rows + " rows.",
                    "Aggregate its rows, or add ORDER BY … LIMIT 1.");
        }
        return true;
    }
}
