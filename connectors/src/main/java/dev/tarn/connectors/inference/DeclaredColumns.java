package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Joins the columns of files that declare their own: by name, and each in a type that holds those of all the files. */
public final class DeclaredColumns {
    static final String DRIFT = "Not every file has every column. Where one lacks a column, that is null.";

    private final Map<String, Field> columns = new LinkedHashMap<>();
    private final Map<String, Integer> filesWith = new HashMap<>();
    private final Map<String, String> turnedToText = new LinkedHashMap<>();
    private int files;

    private final Format format;

    private DeclaredColumns(Format format) {
        this.format = format;
    }

    public static InferredSchema of(
            Format.Named format,
            ReadOptions reading,
            FileSample sample,
            IOFunction<FileSource, List<Field>> columnsOf) {
        var all = new DeclaredColumns(format);
        sample.forEach(source -> all.add(source.file().name(), columnsOf.apply(source)));
        boolean drifts = all.filesWith.values().stream().anyMatch(count -> count < all.files);
        return new InferredSchema(
                all.columns.entrySet().stream()
                        .map(column -> {
                            Type type = column.getValue().type();
                            boolean isInAll =
                                    sample.hasAllFiles() && all.filesWith.getOrDefault(column.getKey(), 0) == all.files;
                            return new InferredSchema.Column(
                                    column.getValue().name(),
                                    isInAll && format.isForSql() ? type : type.orNull(),
                                    isInAll ? type : type.orNull());
                        })
                        .toList(),
                format,
                reading.with(drifts ? ReadOptions.MissingColumns.NULL : reading.missingColumns())
                        .assuming(
                                sample.hasAllFiles()
                                        ? null
                                        : new Assumptions(List.of(), Map.of(), 0, false, true, true, false)),
                drifts ? List.of(DRIFT) : List.of(),
                all.turnedToText.entrySet().stream()
                        .map(column -> InferenceWarning.of(
                                        "The column '" + column.getKey() + "' is read as text, since "
                                                + column.getValue() + " has another type for it than the files before.",
                                        "Declare its type if all its values can have that.")
                                .aboutTypesOf(List.of(column.getKey())))
                        .toList());
    }

    /** Letter case tells two columns of one file apart, but not those of two files. */
    private void add(String file, List<Field> fields) throws UnreadableFile {
        files++;
        Set<String> keys = new HashSet<>();
        for (Field field : fields.stream()
                .filter(field -> format.isForSql() || HeaderSearch.isUsableName(field.name()))
                .distinct()
                .toList()) {
            String lower = field.name().toLowerCase(Locale.ROOT);
            String key = keys.add(lower) ? lower : field.name() + '\n';
            Field earlier = columns.getOrDefault(key, field);
            Type type = common(earlier.type(), field.type(), format)
                    .orElseThrow(() -> new UnreadableFile(
                            "its column '" + field.name() + "' is a " + nameOf(field.type())
                                    + ", and that of the files before it a " + nameOf(earlier.type()),
                            TableHeads.READ_APART));
            if (type.kind() == Kind.STRING
                    && Stream.of(earlier, field)
                            .map(each -> each.type().kind())
                            .anyMatch(kind -> kind != Kind.STRING && kind != Kind.UNKNOWN)) {
                turnedToText.putIfAbsent(earlier.name(), file);
            }
            columns.put(key, new Field(earlier.name(), type));
            filesWith.merge(key, 1, Integer::sum);
        }
    }

    private String nameOf(Type type) {
        return format.isForSql() ? SqlTypes.nameOf(type) : type.toString();
    }

    /** Whether reading a file's columns as these would lose none, and narrow none. */
    public static boolean areCoveredBy(List<InferredSchema.Column> own, Plan.Extract plan) {
        return own.stream()
                .allMatch(column ->
                        plan.virtual().stream().anyMatch(field -> field.name().equalsIgnoreCase(column.name()))
                                || plan.fields().stream()
                                        .anyMatch(field -> field.name().equalsIgnoreCase(column.name())
                                                && common(field.type(), column.type(), plan.format())
                                                        .equals(Optional.of(field.type()))));
    }

    private static Optional<Type> common(Type one, Type other, Format format) {
        return format.isForSql() ? SqlWidening.common(one, other) : common(one, other);
    }

    private static Optional<Type> common(Type one, Type other) {
        boolean nullable = one.nullable() || other.nullable();
        if (one.arguments().isEmpty() && other.arguments().isEmpty()) {
            return Optional.of(
                    one.kind() == other.kind()
                            ? one.withNullable(nullable)
                            : Type.of(common(one.kind(), other.kind()))
                                    .withNullable(nullable
                                            || !one.kind().isNumeric()
                                            || !other.kind().isNumeric()));
        }
        if (one.kind() != other.kind()) {
            return Optional.empty();
        }
        List<Type> parts = IntStream.range(0, one.arguments().size())
                .mapToObj(part ->
                        common(one.arguments().get(part), other.arguments().get(part)))
                .flatMap(Optional::stream)
                .toList();
        return parts.size() == one.arguments().size()
                ? Optional.of(Type.of(one.kind(), parts.toArray(Type[]::new)))
                : Optional.empty();
    }

    private static Kind common(Kind one, Kind other) {
        if (!one.isNumeric() || !other.isNumeric()) {
            return Kind.STRING;
        }
        if (one.isFloating() || other.isFloating()) {
            return Kind.DOUBLE;
        }
        return Stream.of(one, other, Kind.LONG)
                .filter(kind -> kind.covers(one) && kind.covers(other))
                .findFirst()
                .orElse(Kind.DECIMAL);
    }
}
