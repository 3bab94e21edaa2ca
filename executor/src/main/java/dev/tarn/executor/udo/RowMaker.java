package dev.tarn.executor.udo;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.expr.Boxing;
import dev.tarn.executor.plan.Field;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.UserOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows for user code from neighbouring columns of batches. */
final class RowMaker {
    private final ColumnNames names;
    private final int firstColumn;
    private final List<Type> types;
    private final List<Boxing> boxings;

    RowMaker(UserOperation.Side side, List<Type> schema) {
        names = new ColumnNames(side.names());
        firstColumn = side.firstColumn();
        types = schema.subList(firstColumn, firstColumn + side.names().size());
        boxings = types.stream().map(Boxing::new).toList();
    }

    /** Where its rows have the column of a field's name, or -1, and whether the field holds any of its values as it is. */
    record Source(int index, boolean fits) {}

    Source sourceOf(Field field) {
        int index = names.list().indexOf(field.name());
        return new Source(
                index,
                index >= 0
                        && (types.get(index).equals(field.type())
                                || types.get(index).orNull().equals(field.type())));
    }

    UserRow rowOf(Batch batch, int row) {
        @Nullable Object[] values = new Object[boxings.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = boxings.get(index).read(batch.column(firstColumn + index), row);
        }
        return new UserRow(names, values);
    }
}
