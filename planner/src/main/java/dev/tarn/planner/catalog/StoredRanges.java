package dev.tarn.planner.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a file's columns range over, by the names that they have in it. It is stored as JSON, so the names here are part of the
 * catalog's format.
 */
public record StoredRanges(@JsonValue Map<String, Range> byColumn) {
    // Every job that uses the catalog holds all of these.
    private static final int MOST_COLUMNS = 32;
    private static final int LONGEST_TEXT = 64;

    /** A string is itself. Any other value is the integer that Parquet stores for it, in decimal. */
    public record Range(String least, String greatest, boolean nulls) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public StoredRanges {}

    public static String spell(Map<String, ValueRange> ranges) {
        Map<String, Range> kept = new LinkedHashMap<>();
        ranges.forEach((column, range) -> {
            var stored = new Range(spell(range.least()), spell(range.greatest()), range.hasNulls());
            if (kept.size() < MOST_COLUMNS
                    && Math.max(stored.least().length(), stored.greatest().length()) <= LONGEST_TEXT) {
                kept.put(column, stored);
            }
        });
        return CatalogJson.write(new StoredRanges(kept));
    }

    private static String spell(Expr.Constant value) {
        return value.type().kind() == Kind.STRING ? value.text() : Long.toString(value.bits());
    }

    public static StoredRanges of(StoredFile file) {
        return file.ranges().isEmpty()
                ? new StoredRanges(Map.of())
                : CatalogJson.read(file.ranges(), StoredRanges.class);
    }

    public Optional<ValueRange> of(Field column) {
        return Optional.ofNullable(byColumn.get(column.name()))
                .map(range -> new ValueRange(
                        parse(range.least(), column.type()), parse(range.greatest(), column.type()), range.nulls()));
    }

    private static Expr.Constant parse(String text, Type type) {
        return type.kind() == Kind.STRING
                ? Expr.Constant.of(text)
                : new Expr.Constant(type, false, Long.parseLong(text), "");
    }
}
