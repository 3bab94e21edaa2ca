package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Puts lists, maps and structs together again from the levels of their leaves. */
final class NestedReader {

    private final Converter converter;
    private final Node root;

    /** The row's first. The rest of the row is still read, so that the next starts in its place. */
    private @Nullable Mismatch mismatch;

    private interface Node {
        /** Any leaf tells the levels of the lists above it. */
        Cursor first();

        void read(Converter value) throws IOException;

        /** Passes over the entry that stands for a null or an empty list above. */
        void skip() throws IOException;
    }

    NestedReader(Shape shape, Converter converter, RowGroupSource group, List<ChunkReader> chunks) throws IOException {
        this.converter = converter;
        root = open(shape, converter.type(), group, chunks);
    }

    private Node open(Shape shape, Type type, RowGroupSource group, List<ChunkReader> chunks) throws IOException {
        if (shape instanceof Shape.Leaf leaf) {
            var chunk = new ChunkReader(leaf, type, group);
            chunks.add(chunk);
            return new Cursor(chunk, leaf.definition());
        }
        List<Node> parts = new ArrayList<>();
        if (shape instanceof Shape.Struct struct) {
            List<Field> wanted = type.namedFields();
            List<Integer> places = new ArrayList<>();
            for (int place = 0; place < wanted.size(); place++) {
                Optional<Shape> field = struct.field(wanted.get(place).name());
                if (field.isPresent()) {
                    parts.add(open(field.orElseThrow(), wanted.get(place).type(), group, chunks));
                    places.add(place);
                }
            }
            Shape.Leaf witness = struct.witness();
            if (witness != null) {
                parts.add(open(witness, witness.type().sqlType(), group, chunks));
            }
            return new Fields(struct.definition(), parts, places);
        }
        var list = (Shape.Repeated) shape;
        for (Shape part : list.parts()) {
            parts.add(open(part, type.arguments().get(parts.size()), group, chunks));
        }
        return new Elements(list, parts);
    }

    /** A row whose value does not convert is null, and is reported. */
    void read(int from, int to, ObjIntConsumer<Mismatch> mismatches) throws IOException {
        for (int row = from; row < to; row++) {
            mismatch = null;
            root.read(converter.at(row));
            if (mismatch != null) {
                converter.blank();
                mismatches.accept(mismatch, row);
            }
        }
    }

    private void convert(PageValues source, Converter value) {
        try {
            source.next(value);
        } catch (Mismatch found) {
            value.blank();
            mismatch = Objects.requireNonNullElse(mismatch, found);
        }
    }

    /** Those of a struct's fields that the file has, and their {@code places} in its type. A witness has no place. */
    private record Fields(int present, List<Node> fields, List<Integer> places) implements Node {
        @Override
        public Cursor first() {
            return fields.get(0).first();
        }

        @Override
        public void read(Converter value) throws IOException {
            if (first().definition < present) {
                skip();
                value.setNull();
                return;
            }
            value.startCollection(Kind.RECORD);
            for (int index = 0; index < places.size(); index++) {
                fields.get(index).read(value.field(places.get(index)));
            }
            if (places.isEmpty()) {
                skip();
            }
            value.endCollection();
        }

        @Override
        public void skip() throws IOException {
            for (Node field : fields) {
                field.skip();
            }
        }
    }

    private final class Elements implements Node {
        private final Shape.Repeated list;
        private final List<Node> parts;

        Elements(Shape.Repeated list, List<Node> parts) {
            this.list = list;
            this.parts = parts;
        }

        @Override
        public Cursor first() {
            return parts.get(0).first();
        }

        @Override
        public void read(Converter value) throws IOException {
            Cursor levels = first();
            if (levels.definition < list.definition() - 1) {
                skip();
                value.setNull();
                return;
            }
            value.startCollection(list.kind());
            if (levels.definition < list.definition()) {
                skip();
            } else {
                do {
                    for (Node part : parts) {
                        part.read(value.nextPart());
                    }
                } while (levels.repetition == list.repetition());
            }
            convert(Converter::endCollection, value);
        }

        @Override
        public void skip() throws IOException {
            for (Node part : parts) {
                part.skip();
            }
        }
    }

    /** Stands at a leaf's next entry. */
    private final class Cursor implements Node {
        private static final int ENDED = -1;

        private final ChunkReader chunk;
        private final int present;
        private int definition;
        private int repetition;

        Cursor(ChunkReader chunk, int present) throws IOException {
            this.chunk = chunk;
            this.present = present;
            skip();
        }

        @Override
        public Cursor first() {
            return this;
        }

        @Override
        public void read(Converter value) throws IOException {
            convert(definition == present ? chunk.values() : Converter::setNull, value);
            skip();
        }

        @Override
        public void skip() throws IOException {
            if (repetition == ENDED) {
                throw ChunkReader.endsEarly();
            }
            if (chunk.entriesInPage() == 0) {
                repetition = ENDED;
                definition = ENDED;
                return;
            }
            chunk.load();
            chunk.take(1);
            repetition = chunk.repetitions().next();
            definition = chunk.definitions().next();
        }
    }
}
