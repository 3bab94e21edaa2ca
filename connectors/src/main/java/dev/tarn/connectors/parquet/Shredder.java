package dev.tarn.connectors.parquet;

import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueView;
import java.util.List;
import java.util.function.Function;

/** Takes a column's values apart into the levels and values of its leaves. */
final class Shredder {
    private final ValueView view;
    private final Node root;

    private interface Node {
        /** {@code repetition} is the level of its first entry. */
        void write(ValueView value, int repetition);

        /** Writes the entry that stands for a null or an empty list. */
        void writeAbsent(int repetition, int definition);
    }

    Shredder(Shape shape, Type type, Function<Shape.Leaf, LeafWriter> writers) {
        view = new ValueView(type);
        root = nodeOf(shape, writers);
    }

    private static Node nodeOf(Shape shape, Function<Shape.Leaf, LeafWriter> writers) {
        if (shape instanceof Shape.Struct struct) {
            return new Fields(
                    struct.definition(),
                    struct.fields().stream()
                            .map(field -> nodeOf(field, writers))
                            .toList());
        }
        return shape instanceof Shape.Repeated list
                ? new Elements(
                        list,
                        list.parts().stream().map(part -> nodeOf(part, writers)).toList())
                : new Values(writers.apply((Shape.Leaf) shape), ((Shape.Leaf) shape).definition());
    }

    void append(Column column, int from, int to) {
        if (root instanceof Values flat && flat.writer().copies(column.type().kind())) {
            flat.writer().chunk().addFlat(column, from, to);
            return;
        }
        for (int row = from; row < to; row++) {
            root.write(view.load(column, row), 0);
        }
    }

    private record Values(LeafWriter writer, int present) implements Node {
        @Override
        public void write(ValueView value, int repetition) {
            writer.chunk().addLevels(repetition, value.isNull() ? present - 1 : present);
            if (!value.isNull()) {
                writer.write(value);
            }
        }

        @Override
        public void writeAbsent(int repetition, int definition) {
            writer.chunk().addLevels(repetition, definition);
        }
    }

    private record Fields(int present, List<Node> fields) implements Node {
        @Override
        public void write(ValueView value, int repetition) {
            if (value.isNull()) {
                writeAbsent(repetition, present - 1);
            } else {
                fields.forEach(field -> field.write(value.next(), repetition));
            }
        }

        @Override
        public void writeAbsent(int repetition, int definition) {
            fields.forEach(field -> field.writeAbsent(repetition, definition));
        }
    }

    private record Elements(Shape.Repeated list, List<Node> parts) implements Node {
        @Override
        public void write(ValueView value, int repetition) {
            if (!value.hasNext()) {
                writeAbsent(repetition, list.definition() - (value.isNull() ? 2 : 1));
            }
            for (int level = repetition; value.hasNext(); level = list.repetition()) {
                for (Node part : parts) {
                    part.write(value.next(), level);
                }
            }
        }

        @Override
        public void writeAbsent(int repetition, int definition) {
            parts.forEach(part -> part.writeAbsent(repetition, definition));
        }
    }
}
