package dev.tarn.connectors.delta;

import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.internal.data.GenericRow;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tarn's values as Kernel's. */
final class KernelValues {
    private KernelValues() {}

    static ColumnarBatch batchOf(Batch batch, StructType schema) {
        var vectors = new ColumnVector[batch.width()];
        Arrays.setAll(vectors, index -> {
            Column column = batch.column(index);
            var boxing = new Boxing(column.type());
            List<@Nullable Object> values = new ArrayList<>();
            for (int row = 0; row < batch.rows(); row++) {
                values.add(boxing.read(column, row));
            }
            return vectorOf(values, schema.at(index).getDataType());
        });
        return new DefaultColumnarBatch(batch.rows(), schema, vectors);
    }

    private static ColumnVector vectorOf(Collection<?> values, DataType type) {
        return DefaultGenericVector.fromList(type, valuesOf(values, type));
    }

    private static List<@Nullable Object> valuesOf(Collection<?> values, DataType type) {
        List<@Nullable Object> converted = new ArrayList<>();
        values.forEach(value -> converted.add(value == null ? null : valueOf(value, type)));
        return converted;
    }

    private static Object valueOf(Object value, DataType type) {
        if (type instanceof StructType struct) {
            Map<Integer, Object> fields = new HashMap<>();
            for (int index = 0; index < struct.length(); index++) {
                Object field = ((List<?>) value).get(index);
                if (field != null) {
                    fields.put(index, valueOf(field, struct.at(index).getDataType()));
                }
            }
            return new GenericRow(struct, fields);
        }
        if (type instanceof ArrayType list) {
            return VectorUtils.buildArrayValue(valuesOf((List<?>) value, list.getElementType()), list.getElementType());
        }
        return type instanceof MapType map ? new Entries((Map<?, ?>) value, map) : value;
    }

    private record Entries(Map<?, ?> entries, MapType type) implements MapValue {
        @Override
        public int getSize() {
            return entries.size();
        }

        @Override
        public ColumnVector getKeys() {
            return vectorOf(entries.keySet(), type.getKeyType());
        }

        @Override
        public ColumnVector getValues() {
            return vectorOf(entries.values(), type.getValueType());
        }
    }
}
