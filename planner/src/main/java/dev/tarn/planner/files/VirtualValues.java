package dev.tarn.planner.files;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values that a file's name gives to virtual columns. */
public final class VirtualValues {
    private VirtualValues() {}

    /** Throws a {@link JobFailure} if the names hold whole dates, with a day and a month that none of them tells apart. */
    public static void checkDateOrder(List<FoundFile> files, Field column) {
        var whole = new FilePattern.Hole(column.name(), "");
        DateOrder order = FieldReader.dateOrderOf(files.stream()
                .map(file -> Location.decode(file.texts().getOrDefault(whole, "")))
                .toList());
        if (order.wasGuessed()) {
            throw JobFailure.user(
                    "In a file's name, " + Excerpts.quote(order.ambiguous()) + " for the column '" + column.name()
                            + "' may have the month or the day first.",
                    "Give the order in the pattern, as in {" + column.name() + ":M-d-yyyy} or {" + column.name()
                            + ":d-M-yyyy}.");
        }
    }

    /** For a column that is not declared: a date if the pattern spells its parts, a number if every name has one, and else a string. */
    public static Type typeOf(String column, List<FilePattern.Hole> holes, List<FoundFile> files) {
        if (holes.stream()
                .anyMatch(hole -> hole.column().equals(column) && !hole.part().isEmpty())) {
            return Type.of(Kind.DATE_TIME).orNull();
        }
        List<String> texts = files.stream()
                .map(file -> file.texts().getOrDefault(new FilePattern.Hole(column, ""), ""))
                .filter(text -> !text.equals(PathValues.NULL))
                .toList();
        return !texts.isEmpty() && texts.stream().allMatch(text -> text.matches("0|-?[1-9]\\d{0,17}"))
                ? Type.LONG.orNull()
                : Type.STRING;
    }

    /** Throws a {@link JobFailure} that names the file if the text does not convert. */
    public static Expr.Constant of(FoundFile file, Field column) {
        Map<String, String> parts = new HashMap<>();
        file.texts().forEach((hole, text) -> {
            if (hole.column().equals(column.name())) {
                parts.put(hole.part().isEmpty() ? "" : hole.part().substring(0, 1), text);
            }
        });
        String text = parts.getOrDefault(
                "",
                "%s-%s-%s %s:%s:%s"
                        .formatted(
                                parts.getOrDefault("y", "0001"),
                                parts.getOrDefault("M", "1"),
                                parts.getOrDefault("d", "1"),
                                parts.getOrDefault("H", "0"),
                                parts.getOrDefault("m", "0"),
                                parts.getOrDefault("s", "0")));
        try {
            if (!parts.containsValue(PathValues.NULL)) {
                return FieldReader.parse(text.equals(PathValues.EMPTY) ? "" : Location.decode(text), column.type());
            }
            if (!column.type().nullable()) {
                throw BadValue.nullIn(column.type());
            }
            return Expr.Constant.nullOf(column.type());
        } catch (BadValue bad) {
            throw JobFailure.user(
                    "In the name of " + file.name() + ", " + Excerpts.quote(text) + " for the column '" + column.name()
                            + "' " + bad.getMessage() + ".",
                    Wording.of(
                            "Narrow the pattern, move the file, or declare the column as ",
                            new Wording("string", "VARCHAR"),
                            "."));
        }
    }
}
