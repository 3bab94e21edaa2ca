package dev.tarn.connectors.lake;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a table's Parquet files. A column that one lacks is null, since it may have been added later. */
public final class ParquetRows {
    /** An INT96 has no zone, and is an instant in UTC whatever the session's zone. */
    public static final Format.Named FORMAT = new Format.Named("Parquet", Map.of()).forSql(ZoneOffset.UTC);

    private ParquetRows() {}

    public static Plan.Extract plan(List<Field> fields, List<Field> virtual, Format.Named format) {
        return new Plan.Extract(fields, virtual, format, ReadOptions.STRICT.with(ReadOptions.MissingColumns.NULL));
    }

    /** For those that are metadata, and so are read outside any plan. */
    public static void read(Plan.Extract plan, FileSource source, Consumer<Batch> output) throws IOException {
        var reporter = new ScanReporter(plan.options(), (bucket, block, length) -> {});
        Connectors.input(FORMAT)
                .read(FORMAT, new Scan(plan, VertexInput.Split.whole(source.file()), source, reporter, output));
        if (reporter.hasBadRows()) {
            throw UnreadableFile.damaged(reporter.report().badRows().get(0).message());
        }
    }
}
