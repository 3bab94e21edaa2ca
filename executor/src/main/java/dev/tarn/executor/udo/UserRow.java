package dev.tarn.executor.udo;

import dev.tarn.api.Row;
import dev.tarn.executor.error.Excerpts;
import dev.tarn.executor.expr.Failures;
import dev.tarn.executor.usercode.JavaValues;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row for user code. Its values stay as expressions have them until they are asked for. */
final class UserRow implements Row {
    private final ColumnNames names;
    private final @Nullable Object[] values;

    UserRow(ColumnNames names, @Nullable Object[] values) {
        this.names = names;
        this.values = values;
    }

    @Nullable
    Object value(int index) {
        return values[index];
    }

    @Override
    public List<String> columns() {
        return names.list();
    }

    @Override
    public @Nullable Object get(String column) {
        return JavaValues.toJava(values[names.indexOf(column)], Object.class);
    }

    @Override
    public String toString() {
        return IntStream.range(0, values.length)
                .limit(Excerpts.MOST)
                .mapToObj(index -> names.list().get(index) + " = " + Failures.show(values[index]))
                .collect(Collectors.joining(", "));
    }
}
