package dev.tarn.connectors.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.connectors.inference.ColumnProfile;
import dev.tarn.connectors.inference.ColumnTypes;
import dev.tarn.connectors.inference.ValueShapes;
import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.FieldPath;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Infers columns from records. Nested objects become dotted names, or for SQL structs, and a string is never taken for a number. */
final class JsonShapes {
    private static final int SAMPLE_RECORDS = 1000;
    private static final int SAMPLE_BYTES = 1 << 20;

    /** An object with more keys than this is taken for a map. */
    private static final int MOST_KEYS = 100;

    /** What lies deeper is left as JSON in a string. */
    private static final int MOST_LEVELS = 10;

    /** For SQL. With its lists, a type stays within what can be named. */
    private static final int MOST_STRUCT_LEVELS = 64;

    private final int mostLevels;
    private final Format.Named given;
    private final ReadOptions reading;
    private final FileSample files;
    private final ValueShapes values;
    private final Shape root = new Shape(0);
    private String file = "";
    private long line;
    private boolean isCutShort;

    JsonShapes(Format.Named given, ReadOptions reading, FileSample files) {
        this.given = given;
        mostLevels = given.isForSql() ? MOST_STRUCT_LEVELS : MOST_LEVELS;
        this.reading = reading;
        this.files = files;
        values = new ValueShapes(Converter.spellingsOf(given), reading.culture(), true);
    }

    /** The values that were seen in one place. */
    private final class Shape {
        final int level;
        final Map<String, Shape> fields = new LinkedHashMap<>();
        final ColumnProfile scalars = new ColumnProfile();
        boolean isObject;
        boolean hasScalars;

        @Nullable
        Shape elements;

        Shape(int level) {
            this.level = level;
        }

        void add(JsonParser parser) throws IOException {
            switch (parser.currentToken()) {
                case START_OBJECT -> addObject(parser);
                case START_ARRAY -> {
                    elements = Objects.requireNonNullElseGet(elements, () -> new Shape(level + 1));
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        elements.add(parser);
                    }
                }
                case VALUE_NULL -> {}
                default -> {
                    hasScalars = true;
                    if (parser.currentToken() == JsonToken.VALUE_STRING) {
                        scalars.addString(values, parser.getText(), file, line);
                    } else {
                        scalars.add(values, parser.getText(), file, line);
                    }
                }
            }
        }

        /** Keys that are data, such as users' ids, must not fill the memory. */
        private void addObject(JsonParser parser) throws IOException {
            isObject = true;
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                if (level < mostLevels
                        && (fields.size() <= (level == 0 ? Limits.COLUMNS : MOST_KEYS) || fields.containsKey(key))) {
                    fields.computeIfAbsent(key, unused -> new Shape(level + 1)).add(parser);
                } else {
                    parser.skipChildren();
                }
            }
        }

        boolean isOnlyObjects() {
            return isObject && elements == null && !hasScalars;
        }

        boolean isOnlyArrays() {
            return elements != null && !isObject && !hasScalars && level < mostLevels;
        }

        /** The values inside any arrays, unless they are of several kinds. */
        Optional<ColumnProfile> innermost() {
            return isOnlyArrays()
                    ? requireNonNull(elements).innermost()
                    : Optional.of(scalars).filter(all -> !isObject && elements == null);
        }

        /** A string holds any JSON, so it serves wherever the values are of several kinds. */
        Type type(Supplier<Type> ofInnermost) {
            if (isOnlyObjects() && fields.size() > MOST_KEYS) {
                return Type.of(Kind.MAP, Type.STRING, Type.STRING);
            }
            return isOnlyArrays() ? Type.arrayOf(requireNonNull(elements).type(ofInnermost)) : ofInnermost.get();
        }

        /** Its keys must be few, and differ in more than their letter case. */
        boolean isStruct() {
            var names = new TreeSet<String>(String.CASE_INSENSITIVE_ORDER);
            return isOnlyObjects()
                    && !fields.isEmpty()
                    && fields.size() <= MOST_KEYS
                    && !fields.containsKey("")
                    && fields.keySet().stream().allMatch(names::add);
        }

        /** Objects that had no keys count as no values, so that later ones with keys contradict a sample. */
        void collectProfiles(String path, Map<String, ColumnProfile> profiles) {
            if (isOnlyArrays()) {
                requireNonNull(elements).collectProfiles(path, profiles);
            } else if (isStruct()) {
                fields.forEach((key, shape) -> shape.collectProfiles(placeOf(path, key), profiles));
            } else if (elements == null && (!isObject || (fields.isEmpty() && !hasScalars))) {
                profiles.put(path, scalars);
            }
        }

        Type sqlType(String path, ColumnTypes types) {
            if (isOnlyArrays()) {
                return Type.listOf(requireNonNull(elements).sqlType(path, types));
            }
            if (isStruct()) {
                return Type.recordOf(fields.entrySet().stream()
                        .map(field -> new Field(
                                field.getKey(), field.getValue().sqlType(placeOf(path, field.getKey()), types)))
                        .toList());
            }
            return isOnlyObjects() && !fields.isEmpty()
                    ? Type.mapOf(Type.STRING, Type.STRING)
                    : types.column(path, OptionalLong.empty()).type();
        }

        void collectColumns(String path, Map<String, Shape> columns) {
            fields.forEach((key, shape) -> {
                String name = FieldPath.join(path, key);
                if (!given.isForSql()
                        && shape.isOnlyObjects()
                        && !shape.fields.isEmpty()
                        && shape.fields.size() <= MOST_KEYS
                        && shape.fields.keySet().stream()
                                .allMatch(inner -> HeaderSearch.isUsableName(name + "." + inner) && !inner.isEmpty())) {
                    shape.collectColumns(name, columns);
                } else {
                    columns.putIfAbsent(name, shape);
                }
            });
        }
    }

    /** Names a column, or a field inside one, as SQL does. */
    static String placeOf(String outer, String key) {
        return FieldPath.join(outer, SqlTypes.quoted(key));
    }

    InferredSchema infer() {
        files.forEach(this::read);
        Map<String, Shape> columns = new LinkedHashMap<>();
        root.collectColumns("", columns);
        List<InferenceWarning> warnings = new ArrayList<>();
        List<String> unusable = columns.keySet().stream()
                .filter(name -> !HeaderSearch.isUsableName(name))
                .toList();
        if (!unusable.isEmpty()) {
            unusable.forEach(columns::remove);
            warnings.add(InferenceWarning.of(
                    "No column can have the name of these fields, so they are left out: " + Excerpts.list(unusable)
                            + ".",
                    "Read each record as one string of text."));
        }
        Map<String, ColumnProfile> profiles = new LinkedHashMap<>();
        columns.forEach((name, shape) -> {
            if (given.isForSql()) {
                shape.collectProfiles(placeOf("", name), profiles);
            } else {
                shape.innermost().ifPresent(profile -> profiles.put(name, profile));
            }
        });
        var types = new ColumnTypes(values, profiles, ColumnTypes.Leeway.NONE);
        warnings.addAll(types.warnings());
        return new InferredSchema(
                columns.keySet().stream()
                        .map(name -> {
                            Shape shape = requireNonNull(columns.get(name));
                            Type type = given.isForSql()
                                    ? shape.sqlType(placeOf("", name), types)
                                    : shape.type(() -> types.column(name, OptionalLong.empty())
                                            .type());
                            return new InferredSchema.Column(name, type, type);
                        })
                        .toList(),
                types.addedTo(given),
                reading.assuming(files.hasAllFiles() && !isCutShort ? null : types.assumptions(0, false)),
                types.reasons(),
                warnings);
    }

    private void read(FileSource source) throws IOException {
        file = source.file().name();
        var taker = new JsonRecords.Taker() {
            private long records;
            private long bytesSeen;

            @Override
            public boolean take(long number, byte[] bytes, int from, int length) throws IOException {
                source.workspace().checkCancelled();
                if (!files.wantsAllRows()
                        && (records++ * files.size() >= SAMPLE_RECORDS || bytesSeen >= SAMPLE_BYTES)) {
                    isCutShort = true;
                    return false;
                }
                line = number;
                bytesSeen += length;
                add(bytes, from, length);
                return true;
            }
        };
        JsonRecords.read(
                source,
                VertexInput.Split.whole(source.file()),
                new ScanReporter(ReadOptions.STRICT, BlockSink.DISCARD),
                taker);
    }

    private void add(byte[] bytes, int from, int length) throws IOException {
        try (JsonParser parser = Jackson.FACTORY.createParser(bytes, from, length)) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                root.add(parser);
            }
        } catch (JsonProcessingException badRow) {
            // The others show the shape, and reading the file will report this one.
        }
    }
}
