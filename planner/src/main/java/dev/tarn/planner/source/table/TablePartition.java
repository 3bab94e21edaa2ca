package dev.tarn.planner.source.table;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueText;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogJson;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Texts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table, with the values that its rows have in the partition columns. Its name and its definition are
 * both JSON arrays of those values, but the name leaves out a time's zone, which does not tell times apart.
 */
public record TablePartition(CatalogKey key, List<Expr.Constant> values) {
    private static final List<String> ZONES = List.of("", "Z", "+00:00");

    /** Equal numbers of these kinds can differ in their digits, or are no good as keys. */
    public static boolean canBeBy(Type type) {
        return Texts.hasPlainText(type) && !type.kind().isFloating() && type.kind() != Kind.DECIMAL;
    }

    public static TablePartition of(CatalogKey table, List<Expr.Constant> values) {
        return new TablePartition(table.child(ObjectKind.PARTITION, spell(values, false)), values);
    }

    /** Of the partitions that SQL makes, whose values have one spelling each. */
    public static boolean canBeByInSql(Type type) {
        Kind kind = type.kind();
        return kind.isIntegral()
                || kind.isFixedDecimal()
                || kind.hasSqlDate()
                || List.of(Kind.BOOL, Kind.STRING, Kind.GUID).contains(kind);
    }

    /** The path starts with a step for each key, as {@link PathValues} spells them. */
    public static TablePartition ofPath(CatalogKey table, List<String> steps, List<Field> keys) {
        List<Expr.Constant> values = new ArrayList<>();
        for (Field key : keys) {
            String step = steps.get(values.size());
            String text = switch (step) {
                case PathValues.NULL -> null;
                case PathValues.EMPTY -> "";
                default -> Location.decode(step);
            };
            try {
                values.add(parse(text, key.type()));
            } catch (BadValue infinite) {
                throw JobFailure.user(
                        "A partition of " + table + " cannot have " + text + " for '" + key.name() + "'.",
                        "Give such rows another value, or leave them out.");
            }
        }
        return of(table, values);
    }

    public String definition() {
        return spell(values, true);
    }

    private static String spell(List<Expr.Constant> values, boolean withZones) {
        return CatalogJson.write(
                values.stream().map(value -> spell(value, withZones)).toList());
    }

    private static @Nullable String spell(Expr.Constant value, boolean withZone) {
        if (value.absent()) {
            return null;
        }
        if (value.type().kind().isOnlyInSql()) {
            return SqlFormatter.textOf(value, ZoneOffset.UTC);
        }
        var text = new Bytes();
        if (value.type().kind() == Kind.DATE_TIME) {
            DateTimes.appendRoundTrip(text, withZone ? value.bits() : DateTimes.withoutKind(value.bits()));
        } else if (value.type().kind().width() == 0) {
            new ValueText(value.type()).append(Constants.bytesOf(value), text);
        } else {
            new ValueText(value.type()).append(value.bits(), text);
        }
        return text.toString();
    }

    static TablePartition parse(CatalogKey key, String definition, List<Field> columns) {
        List<String> texts = CatalogJson.readStrings(definition);
        return new TablePartition(
                key,
                IntStream.range(0, columns.size())
                        .mapToObj(index ->
                                parse(texts.get(index), columns.get(index).type()))
                        .toList());
    }

    private static Expr.Constant parse(@Nullable String text, Type type) {
        if (text == null) {
            return Expr.Constant.nullOf(type);
        }
        Expr.Constant value = FieldReader.parse(text, type);
        if (type.kind() != Kind.DATE_TIME) {
            return value;
        }
        int kind = ZONES.indexOf(text.replaceFirst(".*\\.\\d+", ""));
        return new Expr.Constant(type, false, DateTimes.pack(DateTimes.ticksOf(value.bits()), kind), "");
    }
}
