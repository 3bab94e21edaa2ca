package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.core.file.Format;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;

/**
 * How a table's files keep what Parquet's types cannot: a decimal's own scale, a time's last digit and its kind, and a
 * char that is half of a pair. Such a column is stored twice. Other tools read the usual one, and Tarn reads a twin in one
 * struct after the others, with a string for a decimal and an integer for a time or a char.
 *
 * <p>SQL's types need no twins: in a table an interval is its text, and a HUGEINT may have all of its 128 bits.
 */
final class ExactValues {
    static final String STRUCT = "tarn$exact";

    private ExactValues() {}

    /** Only the catalog asks for this. */
    static boolean areWanted(Format.Named format) {
        return format.argument(Converter.EXACT).isPresent();
    }

    static boolean hasTwin(Field column, Format.Named format) {
        return areWanted(format) && !twinOf(column.type()).equals(column.type());
    }

    static String pathOfTwin(Field column) {
        return STRUCT + "." + column.name();
    }

    static Type twinOf(Type type) {
        Type twin = switch (type.kind()) {
            case DECIMAL -> Type.STRING;
            case DATE_TIME -> Type.of(Kind.ULONG);
            case CHAR -> Type.INT;
            default ->
                type.withArguments(
                        type.arguments().stream().map(ExactValues::twinOf).toList());
        };
        return twin.withNullable(type.nullable());
    }
}
