package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.FieldPath;
import dev.tarn.core.file.Format;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a file's schema, with the levels that tell which parts of a row are present. */
sealed interface Shape {
    /**
     * A column of values.
     *
     * @param index its place among the chunks of a row group
     * @param definition the level of a value that is not null
     */
    record Leaf(int index, List<String> path, StoredType type, int definition, int repetition) implements Shape {}

    /**
     * A list, whose one part is its element, or a map, whose two are its key and its value.
     *
     * @param definition the level from which it has elements. One less is empty, and any lower is null.
     * @param repetition the level of each element but the first
     */
    record Repeated(int definition, int repetition, List<Shape> parts) implements Shape {
        Kind kind() {
            return parts.size() == 1 ? Kind.ARRAY : Kind.MAP;
        }

        Shape last() {
            return parts.get(parts.size() - 1);
        }
    }

    /**
     * Fields with names.
     *
     * @param definition the level from which it is not null
     * @param witness if its table has dropped all its fields, a leaf whose levels still tell where it is null
     */
    record Struct(
            List<String> names,
            List<Integer> ids,
            List<Shape> fields,
            int definition,
            @Nullable Leaf witness) implements Shape {
        Struct(List<String> names, List<Integer> ids, List<Shape> fields, int definition) {
            this(names, ids, fields, definition, null);
        }

        Optional<Shape> field(String name) {
            return FieldPath.among(names, name)
                    .filter(step -> step.rest().isEmpty())
                    .map(step -> fields.get(step.index()));
        }

        /** The part that a column is read from. Only in U-SQL does a dot in its name lead into a struct. */
        Optional<Shape> of(Field column, Format.Named format) {
            // A table that SQL wrote has no twins.
            return (ExactValues.hasTwin(column, format) ? at(ExactValues.pathOfTwin(column)) : Optional.<Shape>empty())
                    .or(() -> format.isForSql() || column.type().holdsRecords()
                            ? field(column.name())
                            : at(column.name()));
        }

        /** Its fields in SQL's types. */
        List<Field> sqlFields() {
            return IntStream.range(0, names.size())
                    .mapToObj(index ->
                            fields.get(index).sqlType(definition).map(type -> new Field(names.get(index), type)))
                    .flatMap(Optional::stream)
                    .toList();
        }
    }

    /** Empty if it has no leaf. {@code present} is the level that its row has. */
    default Optional<Type> sqlType(int present) {
        if (this instanceof Struct struct) {
            return Optional.of(struct.sqlFields())
                    .filter(fields -> !fields.isEmpty())
                    .map(Type::recordOf);
        }
        if (this instanceof Repeated list) {
            Optional<Type> last = list.last().sqlType(present);
            return list.kind() == Kind.ARRAY
                    ? last.map(Type::listOf)
                    : last.flatMap(value -> list.parts().get(0).sqlType(present).map(key -> Type.mapOf(key, value)));
        }
        var leaf = (Leaf) this;
        return Optional.of(leaf.type()
                .sqlType()
                .withNullable(leaf.definition() > present || leaf.type().alwaysNull()));
    }

    /** The part that a dotted name leads to. Through a list of structs, that is a list of one field. */
    default Optional<Shape> at(String path) {
        if (this instanceof Struct struct) {
            return FieldPath.among(struct.names(), path)
                    .flatMap(step -> struct.fields().get(step.index()).at(step.rest()));
        }
        if (this instanceof Repeated list) {
            Optional<Shape> key = list.kind() == Kind.MAP ? list.parts().get(0).at("") : Optional.empty();
            return list.last()
                    .at(path)
                    .map(last -> Stream.concat(key.stream(), Stream.of(last)).toList())
                    .filter(parts -> parts.size() == list.parts().size())
                    .map(parts -> new Repeated(list.definition(), list.repetition(), parts));
        }
        return path.isEmpty() || isAlwaysNull() ? Optional.of(this) : Optional.empty();
    }

    /** The columns that would hold all of it. {@code present} is the level that its row or its element has. */
    default List<Field> columns(String path, int present) {
        if (this instanceof Struct struct) {
            return IntStream.range(0, struct.names().size())
                    .mapToObj(index -> struct.fields()
                            .get(index)
                            .columns(FieldPath.join(path, struct.names().get(index)), present))
                    .flatMap(List::stream)
                    .toList();
        }
        if (this instanceof Repeated list) {
            List<Field> inside = list.last().columns(path, list.definition());
            if (list.kind() == Kind.ARRAY) {
                return FieldPath.wrap(inside, Type::arrayOf);
            }
            return list.parts().get(0) instanceof Leaf key
                    ? FieldPath.wrap(
                            inside,
                            value -> Type.of(Kind.MAP, Type.of(key.type().kind()), value))
                    : List.of();
        }
        var leaf = (Leaf) this;
        return List.of(new Field(path, Type.of(leaf.type().kind()).withNullable(leaf.definition() > present)));
    }

    /** Whether a column of the type has the same lists, maps and structs. A struct may have other fields, but not only such. */
    default boolean nestsAs(Type type) {
        if (this instanceof Struct struct) {
            List<Boolean> shared = type.namedFields().stream()
                    .flatMap(field -> struct.field(field.name()).map(shape -> shape.nestsAs(field.type())).stream())
                    .toList();
            return shared.isEmpty() ? struct.witness() != null && type.kind() == Kind.RECORD : !shared.contains(false);
        }
        return this instanceof Repeated list
                ? type.kind() == list.kind()
                        && IntStream.range(0, list.parts().size())
                                .allMatch(part -> list.parts()
                                        .get(part)
                                        .nestsAs(type.arguments().get(part)))
                : type.arguments().isEmpty() || isAlwaysNull();
    }

    /** Such a leaf may stand for a list, a map or a struct as well. */
    private boolean isAlwaysNull() {
        return this instanceof Leaf leaf && leaf.type().alwaysNull();
    }
}
