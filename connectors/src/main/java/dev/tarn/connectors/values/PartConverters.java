package dev.tarn.connectors.values;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.MapKeys;
import dev.tarn.core.vector.ValueCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of one list, map or struct after another. Each part is converted into a column of one row. */
final class PartConverters {
    private final Type type;
    private final Format.Named format;
    private final List<Converter> converters;
    private final List<ValueCodec> codecs;
    private final Map<String, Converter> byName = new HashMap<>();
    private final Map<String, Converter> byNameInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Bytes encoded = new Bytes();
    /** Which converter the part that was last begun has, or -1. */
    private int latest;

    PartConverters(Type type, Format.Named format, Workspace workspace) {
        this.type = type;
        this.format = format;
        converters = type.arguments().stream()
                .map(part -> new Converter(workspace.newColumn(part, 1), format, workspace))
                .toList();
        codecs = type.arguments().stream().map(ValueCodec::new).toList();
        List<Field> fields = type.namedFields();
        for (int index = 0; index < fields.size(); index++) {
            byName.put(fields.get(index).name(), converters.get(index));
        }
        byNameInAnyCase.putAll(byName);
    }

    List<Converter> converters() {
        return converters;
    }

    void start() {
        encoded.clear();
        latest = -1;
        if (type.kind() == Kind.RECORD) {
            converters.forEach(field -> field.at(0).blank());
        }
    }

    Converter next() {
        keepLatest();
        latest = latest + 1 == converters.size() ? 0 : latest + 1;
        return converters.get(latest).at(0);
    }

    @Nullable
    Converter named(String name) {
        Converter field = byName.get(name);
        return field == null ? byNameInAnyCase.get(name) : field;
    }

    Bytes end() {
        if (type.kind() == Kind.RECORD) {
            IntStream.range(0, converters.size()).forEach(this::keep);
        } else {
            keepLatest();
        }
        // A table's maps are stored in order.
        if (type.kind() != Kind.MAP || format.argument(Converter.EXACT).isPresent()) {
            return encoded;
        }
        try {
            return format.isForSql() ? MapKeys.checked(type, encoded) : inKeyOrder();
        } catch (BadValue bad) {
            throw new Mismatch("{…}", bad);
        }
    }

    private void keepLatest() {
        if (latest >= 0) {
            keep(latest);
        }
    }

    private void keep(int part) {
        codecs.get(part).append(converters.get(part).column(), 0, encoded);
        if (encoded.length() > Limits.ROW_BYTES) {
            throw JobFailure.user(
                    "A " + type + " in the file is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MB.",
                    Wording.of("Leave that column out of the ", new Wording("EXTRACT", "query"), "."));
        }
    }

    private Bytes inKeyOrder() {
        var boxing = new Boxing(type);
        var map = (Map<?, ?>) boxing.box(encoded);
        if (map.keySet().stream().anyMatch(Objects::isNull)) {
            throw new Mismatch("{…}", "has a null key");
        }
        return boxing.bytes(map);
    }
}
