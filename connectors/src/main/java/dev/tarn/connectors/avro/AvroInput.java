package dev.tarn.connectors.avro;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.inference.SelfDescribingInput;
import dev.tarn.connectors.values.FieldPath;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.connectors.values.RowBuilder;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.Scan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code Extractors.Avro()}. */
public final class AvroInput extends SelfDescribingInput {
    public AvroInput() {
        super("Obj\u0001");
    }

    @Override
    public String name() {
        return "Avro";
    }

    @Override
    public List<String> extensions() {
        return List.of(".avro");
    }

    @Override
    public void read(Format.Named format, Scan scan) throws IOException {
        try (var file = new AvroFile(scan.source())) {
            Map<Field, FieldReaders.Reader> byField = new HashMap<>();
            for (Field field : scan.plan().fields()) {
                Optional<FieldReaders.Reader> reader =
                        new FieldReaders(file.scaleNote(field.name())).of(file.schema(), field.name());
                if (!scan.allows(field, reader.isPresent())) {
                    throw FieldPath.missing(field, columnsOf(file, format));
                }
                reader.ifPresent(found -> byField.put(field, found));
            }
            List<FieldReaders.Reader> readers = scan.targets().stream()
                    .map(target -> requireNonNull(byField.get(target.field())))
                    .toList();
            file.narrowTo(scan.split());
            var rows = new RowBuilder(scan, format);
            long line = 0;
            while (rows.wantsMore() && file.advance()) {
                fill(rows, readers, file.current());
                rows.endRow(line++, () -> AvroJson.of(file.schema(), file.current()));
            }
            rows.finish();
            scan.reporter().endAt(scan.split().end(), line);
        }
    }

    private static List<Field> columnsOf(AvroFile file, Format format) {
        return format.isForSql() ? AvroSqlTypes.columnsOf(file.schema()) : AvroTypes.columnsOf(file.schema());
    }

    private static void fill(RowBuilder rows, List<FieldReaders.Reader> readers, Object record) {
        for (int target = 0; target < readers.size(); target++) {
            try {
                readers.get(target).read(record, rows.value(target));
            } catch (Mismatch mismatch) {
                rows.mismatch(target, mismatch);
            }
        }
    }

    @Override
    protected List<Field> columnsOf(FileSource source, Format.Named format) throws IOException {
        try (var file = new AvroFile(source)) {
            return columnsOf(file, format);
        }
    }
}
