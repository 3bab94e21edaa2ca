package dev.tarn.connectors.values;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One step along a column's name, such as {@code user.id}, into nested records.
 *
 * @param index which of a record's fields it leads to
 * @param rest the steps inside that field, or empty
 */
public record FieldPath(int index, String rest) {
    /** A name may itself hold dots, and the longest wins. Letter case counts only where it tells two fields apart. */
    public static Optional<FieldPath> among(List<String> names, String path) {
        int exact = names.indexOf(path);
        if (exact >= 0) {
            return Optional.of(new FieldPath(exact, ""));
        }
        return IntStream.range(0, names.size())
                .filter(index -> leads(names.get(index), path))
                .boxed()
                .min(Comparator.<Integer, Integer>comparing(
                                index -> -names.get(index).length())
                        .thenComparing(index -> !path.startsWith(names.get(index))))
                .map(index -> new FieldPath(
                        index,
                        path.substring(Math.min(path.length(), names.get(index).length() + 1))));
    }

    private static boolean leads(String name, String path) {
        return path.regionMatches(true, 0, name, 0, name.length())
                && (path.length() == name.length() || path.charAt(name.length()) == '.');
    }

    public static String join(String outer, String inner) {
        return outer.isEmpty() || inner.isEmpty() ? outer + inner : outer + "." + inner;
    }

    public static UnreadableFile missing(Field column, List<Field> inFile) {
        List<String> inside = inFile.stream()
                .map(Field::name)
                .filter(name -> leads(column.name(), name))
                .toList();
        if (!inside.isEmpty()) {
            return new UnreadableFile(
                    "its column '" + column.name() + "' is a struct, with the fields " + Excerpts.list(inside),
                    Wording.of(
                            "Declare each field that you need as a column, such as ",
                            new Wording(
                                    "[" + inside.get(0) + "]",
                                    Terms.text(inside.get(0)).sql()),
                            "."));
        }
        return new UnreadableFile(
                "it has no column '" + column.name() + "', but has "
                        + Excerpts.list(inFile.stream().map(Field::name).toList()),
                Wording.of(
                        "Spell the column as the file does. ",
                        Wording.onlyInUsql("tarn peek prints an EXTRACT for it. "),
                        UnreadableFile.FOR_MISSING_COLUMN));
    }

    /** The columns of a list or a map, given those of its elements or values. */
    public static List<Field> wrap(List<Field> inside, UnaryOperator<Type> collection) {
        return inside.stream()
                .map(field -> new Field(field.name(), collection.apply(field.type())))
                .toList();
    }
}
