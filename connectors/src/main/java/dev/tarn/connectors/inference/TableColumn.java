package dev.tarn.connectors.inference;

import dev.tarn.core.file.TableOptions;
import java.util.List;

/** What the files have shown of one column so far. */
final class TableColumn {
    final String name;
    final ColumnProfile profile = new ColumnProfile();
    private final List<String> givenNulls;

    /** How far it first stood beyond its table's last field. */
    int surplus;

    /** Where that is. */
    String firstValue = "";

    boolean isNamed;
    boolean isInFields;
    boolean hasType;
    int files;
    long values;

    TableColumn(String name, TableOptions given) {
        this.name = name;
        givenNulls = given.nullsOf(name);
    }

    /** It stands at that place in a file whose table has {@code width} fields. */
    void bind(int field, int width, boolean hasName) {
        isNamed |= hasName;
        isInFields |= field < width;
        surplus = surplus > 0 ? surplus : field + 1 - width;
        files += field < width ? 1 : 0;
    }

    ValueShape add(ValueShapes shapes, String cell, String file, long line) {
        if (!cell.isEmpty() && values++ == 0) {
            firstValue = file + ":" + (line + 1);
        }
        boolean isGivenNull = cell.equals(shapes.given().nullEscape()) || givenNulls.contains(cell);
        ValueShape shape = isGivenNull ? ValueShape.EMPTY : shapes.of(cell);
        profile.add(shape, cell, file, line);
        hasType |= !shape.isNull();
        return shape;
    }
}
