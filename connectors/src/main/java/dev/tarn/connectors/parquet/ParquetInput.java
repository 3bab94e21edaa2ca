package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.connectors.inference.DeclaredColumns;
import dev.tarn.connectors.values.Converter;
import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.format.Scan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code Extractors.Parquet()}. */
public final class ParquetInput implements InputFormat {
    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public Map<String, Parameter> parameters() {
        return Converter.SPELLINGS;
    }

    @Override
    public List<String> extensions() {
        return List.of(".parquet", ".parq", ".pq");
    }

    @Override
    public boolean splits() {
        return true;
    }

    @Override
    public boolean usesBounds() {
        return true;
    }

    @Override
    public boolean readsSubfields() {
        return true;
    }

    @Override
    public Optional<FileStatistics> statistics(Format.Named format, List<Field> fields, FileSource source)
            throws IOException {
        Footer footer = Footer.of(source.file(), source.seekable());
        return Optional.of(ParquetScan.decoding(() -> new FooterSummary(footer).of(fields, format)));
    }

    @Override
    public Map<String, ValueRange> ranges(Format.Named format, List<Field> fields, FileSource source)
            throws IOException {
        Footer footer = Footer.read(source.seekable());
        return ParquetScan.decoding(() -> new FooterRanges(footer).of(fields));
    }

    @Override
    public void read(Format.Named format, Scan scan) throws IOException {
        new ParquetScan(scan, format).read();
    }

    @Override
    public boolean recognises(byte[] start) {
        return new String(start, ISO_8859_1).startsWith(Footer.MAGIC);
    }

    @Override
    public boolean declaresColumns() {
        return true;
    }

    @Override
    public InferredSchema infer(Format.Named given, InferenceRequest request, FileSample files) {
        return DeclaredColumns.of(given, request.reading(), files, source -> {
            Footer footer = Footer.of(source.file(), source.seekable());
            Shape.Struct root = ParquetScan.decoding(footer::shape);
            return given.isForSql() ? root.sqlFields() : root.columns("", 0);
        });
    }
}
