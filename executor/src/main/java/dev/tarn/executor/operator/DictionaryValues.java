package dev.tarn.executor.operator;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Codes;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.ColumnStore;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Goes through the values of a column's dictionary, in place of its rows, once those are seen to be more. */
public final class DictionaryValues {
    /** What is worked out for a larger one would not stay in the cache. */
    private static final int MOST_VALUES = 1 << 16;

    /** A join's table lasts for the whole vertex, where a file's next row group has another dictionary. */
    private static final int MOST_ROWS_OF_TABLE = 1 << 18;

    private final int column;
    private final Batch values;
    private final int[] positions;
    private @Nullable ColumnSource dictionary;
    private long rowsSeen;

    public DictionaryValues(Expr.Input input, Workspace workspace) {
        column = input.index();
        var columns = new Column[column + 1];
        Arrays.fill(columns, workspace.newColumn(input.type()));
        values = new Batch(columns);
        positions = new int[workspace.batchRows()];
    }

    /** Empty unless the expression depends on one column and on nothing else. */
    static Optional<DictionaryValues> of(Expr expression, List<Type> schema, Workspace workspace) {
        BitSet inputs = expression.inputs();
        int column = inputs.nextSetBit(0);
        return inputs.cardinality() == 1 && !expression.applies(Expr.Apply::mayVary)
                ? Optional.of(new DictionaryValues(new Expr.Input(column, schema.get(column)), workspace))
                : Optional.empty();
    }

    /** The column's codes, if it has a dictionary that is worth going through. */
    public @Nullable Codes codesOf(Batch batch) {
        Codes codes = batch.codes(column);
        if (codes == null
                || codes.size() > (codes.dictionary() instanceof ColumnStore ? MOST_ROWS_OF_TABLE : MOST_VALUES)) {
            return null;
        }
        rowsSeen = batch.rows() + (codes.dictionary().equals(dictionary) ? rowsSeen : 0);
        dictionary = codes.dictionary();
        // Rows that come in full batches are likely to go on.
        return rowsSeen * (batch.rows() > positions.length / 2 ? 16 : 1) >= codes.size() ? codes : null;
    }

    /** Gives the dictionary's values in batches, each with the code of its first row, until one is refused. */
    public boolean allMatch(Codes codes, BiPredicate<Batch, Integer> action) {
        for (int first = 0; first < codes.size(); first += positions.length) {
            int count = Math.min(positions.length, codes.size() - first);
            for (int index = 0; index < count; index++) {
                positions[index] = first + index;
            }
            values.unfilled(column).defer(codes.dictionary(), positions, count);
            if (!action.test(values.seal(count), first)) {
                return false;
            }
        }
        return true;
    }
}
