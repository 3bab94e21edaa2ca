package dev.tarn.planner.algebra;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ValueRange;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What rules out a scan's files without their being opened, apart from their virtual columns.
 *
 * @param ranges of a file's fields, by their numbers, as far as they are known
 */
public record FileIndex(Function<InputFile, Map<Integer, ValueRange>> ranges, List<FileSelection> selections) {
    public static final FileIndex NONE = new FileIndex(file -> Map.of(), List.of());

    /** Whether a row of the file may be within an {@linkplain Plan.Extract#bounds extract's bounds}. */
    public boolean mayMatch(InputFile file, Expr bounds) {
        return !(bounds instanceof Expr.Apply test) || mayPass(test, ranges.apply(file));
    }

    private static boolean mayPass(Expr bounds, Map<Integer, ValueRange> known) {
        if (!(bounds instanceof Expr.Apply test)) {
            return true;
        }
        if (test.op() == Op.AND) {
            return test.operands().stream().allMatch(part -> mayPass(part, known));
        }
        if (test.op() == Op.OR) {
            return test.operands().stream().anyMatch(part -> mayPass(part, known));
        }
        ValueRange range = known.get(((Expr.Input) test.operand(0)).index());
        return range == null
                || test.operands().stream()
                        .skip(1)
                        .anyMatch(wanted -> range.mayHave(test.op(), (Expr.Constant) wanted));
    }
}
