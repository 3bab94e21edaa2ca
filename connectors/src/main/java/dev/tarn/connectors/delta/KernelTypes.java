package dev.tarn.connectors.delta;

import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.function.Function;

/** Kernel's types as SQL's. */
final class KernelTypes {
    private KernelTypes() {}

    /** The refusal is given the words for a type that SQL lacks. */
    static List<Field> fieldsOf(List<StructField> fields, Function<String, RuntimeException> refusal) {
        return fields.stream()
                .map(field -> new Field(
                        field.getName(),
                        typeOf(field.getDataType(), field.getName(), refusal).orNull()))
                .toList();
    }

    private static Type typeOf(DataType type, String column, Function<String, RuntimeException> refusal) {
        if (type instanceof StructType struct) {
            return Type.recordOf(fieldsOf(struct.fields(), refusal));
        }
        if (type instanceof ArrayType list) {
            return Type.listOf(typeOf(list.getElementType(), column, refusal));
        }
        if (type instanceof MapType map) {
            return Type.mapOf(typeOf(map.getKeyType(), column, refusal), typeOf(map.getValueType(), column, refusal));
        }
        if (type instanceof DecimalType decimal) {
            return Type.decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (type instanceof StringType text && !text.isUTF8BinaryCollated()) {
            throw refusal.apply("the collation " + text.getCollationIdentifier() + " for '" + column + "'");
        }
        return switch (type.toString()) {
            case "boolean" -> Type.BOOL;
            case "byte" -> Type.of(Kind.SBYTE);
            case "short" -> Type.of(Kind.SHORT);
            case "integer" -> Type.INT;
            case "long" -> Type.LONG;
            case "float" -> Type.of(Kind.FLOAT);
            case "double" -> Type.DOUBLE;
            case "string" -> Type.STRING;
            case "binary" -> Type.BINARY;
            case "date" -> Type.DATE;
            case "timestamp" -> Type.TIMESTAMP_TZ;
            case "timestamp_ntz" -> Type.TIMESTAMP;
            default -> throw refusal.apply("the type " + type + " for '" + column + "'");
        };
    }
}
