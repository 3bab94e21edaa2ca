package dev.tarn.connectors.parquet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.tarn.connectors.lake.ColumnMapping;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.UnreadableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives a file's columns the names that its table has for them now, and leaves out those that the table has dropped. */
final class MappedShapes {
    private MappedShapes() {}

    static Shape.Struct rootOf(Footer footer, Format.Named format) throws UnreadableFile {
        Shape.Struct stored = footer.shape();
        ColumnMapping row = ColumnMapping.of(format).orElse(null);
        if (row == null) {
            return stored;
        }
        if (!hasIds(stored)
                && row.parts().stream().allMatch(column -> column.storedNames().isEmpty())) {
            throw new UnreadableFile(
                    "its columns have no field ids, and its table has no name mapping",
                    "Set the table's property schema.name-mapping.default, or rewrite its data files.");
        }
        return fields(stored, row);
    }

    private static boolean hasIds(Shape.Struct struct) {
        return struct.ids().stream().anyMatch(id -> id != ColumnMapping.NO_ID);
    }

    private static Shape.Struct fields(Shape.Struct stored, ColumnMapping mapping) {
        List<String> names = new ArrayList<>();
        List<Integer> ids = new ArrayList<>();
        List<Shape> fields = new ArrayList<>();
        boolean hasIds = hasIds(stored);
        for (ColumnMapping field : mapping.parts()) {
            int place = hasIds && field.id() != ColumnMapping.NO_ID
                    ? stored.ids().indexOf(field.id())
                    : Iterables.indexOf(stored.names(), field.storedNames()::contains);
            if (place >= 0) {
                names.add(field.name());
                ids.add(field.id());
                fields.add(mapped(stored.fields().get(place), field));
            }
        }
        Shape.Leaf witness =
                fields.isEmpty() ? leavesOutsideLists(stored).findFirst().orElse(null) : null;
        return new Shape.Struct(names, ids, fields, stored.definition(), witness);
    }

    private static Stream<Shape.Leaf> leavesOutsideLists(Shape shape) {
        if (shape instanceof Shape.Struct struct) {
            return struct.fields().stream().flatMap(MappedShapes::leavesOutsideLists);
        }
        return shape instanceof Shape.Leaf leaf ? Stream.of(leaf) : Stream.empty();
    }

    private static Shape mapped(Shape stored, ColumnMapping mapping) {
        if (stored instanceof Shape.Repeated list
                && list.parts().size() == mapping.parts().size()) {
            return new Shape.Repeated(
                    list.definition(),
                    list.repetition(),
                    Streams.zip(list.parts().stream(), mapping.parts().stream(), MappedShapes::mapped)
                            .toList());
        }
        return stored instanceof Shape.Struct struct ? fields(struct, mapping) : stored;
    }
}
