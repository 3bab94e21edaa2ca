package dev.tarn.functions.sql;

import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.functions.sql.bind.SqlErrors;

public final class SubqueryChecks {
    private SubqueryChecks() {}

    @SqlFunction("BIGINT $number_of_rows(BIGINT rows)")
    public static long numberOfRows(long rows) {
        if (rows < 0) {
            throw SqlErrors.invalid("This number of rows is " + rows + ".", "Use 0 or more.");
        }
        return rows;
    }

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
