package dev.tarn.engine.peek;

import dev.tarn.connectors.file.StoredFiles;
import dev.tarn.connectors.store.Store;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueView;
import dev.tarn.executor.expr.ExpressionCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads files as their inferred schema says. Bad rows are left out, so that the good ones can be shown. */
record PeekedRows(Store store, Workspace workspace, InferredSchema schema, List<InputFile> files) {
    /** Text is shown as it is written. */
    List<List<String>> first(int count) {
        List<List<String>> rows = new ArrayList<>();
        read(
                schema.columns().stream()
                        .map(column -> new Field(
                                column.name(), schema.format() instanceof TextFormat ? Type.STRING : column.type()))
                        .toList(),
                batch -> {
                    for (int row = 0; row < batch.rows() && rows.size() < count; row++) {
                        rows.add(textOf(batch, row));
                    }
                    return rows.size() < count;
                });
        return rows;
    }

    List<Peek.Summary> summaries() {
        List<Field> fields = schema.columns().stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        List<ColumnStatistics> columns =
                fields.stream().map(ColumnStatistics::new).toList();
        read(fields, batch -> {
            for (int column = 0; column < batch.width(); column++) {
                for (int row = 0; row < batch.rows(); row++) {
                    columns.get(column).add(batch.column(column), row);
                }
            }
            return true;
        });
        return columns.stream().map(ColumnStatistics::summary).toList();
    }

    private void read(List<Field> fields, Predicate<Batch> wantsMore) {
        var plan = new Plan.Extract(
                fields,
                List.of(),
                schema.format(),
                schema.reading().assuming(null).forFewerFiles().withRejects("discarded"));
        var reporter = new ScanReporter(plan.options(), BlockSink.DISCARD);
        var stored = new StoredFiles(store, work -> false, bytes -> {}, ExpressionCompiler::instancesOf);
        files.stream()
                .takeWhile(file -> !reporter.isFull())
                .forEachOrdered(file -> stored.scan(plan, VertexInput.Split.whole(file), reporter, workspace, batch -> {
                    if (!wantsMore.test(batch)) {
                        reporter.stop();
                    }
                }));
    }

    private static List<String> textOf(Batch batch, int row) {
        return IntStream.range(0, batch.width())
                .mapToObj(column -> textOf(batch.column(column), row))
                .toList();
    }

    static String textOf(Column column, int row) {
        return Spellings.textOf(new ValueView(column.type()).load(column, row));
    }
}
