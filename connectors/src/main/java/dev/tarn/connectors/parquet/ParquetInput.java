package dev.tarn.connectors.parquet;

import dev.tarn.connectors.inference.SelfDescribingInput;
import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.Scan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code Extractors.Parquet()}. */
public final class ParquetInput extends SelfDescribingInput {
    public ParquetInput() {
        super(Footer.MAGIC);
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public List<String> extensions() {
        return List.of(".parquet", ".parq", ".pq");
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
    protected List<Field> columnsOf(FileSource source, Format.Named format) throws IOException {
        Footer footer = Footer.of(source.file(), source.seekable());
        Shape.Struct root = ParquetScan.decoding(footer::shape);
        return format.isForSql() ? root.sqlFields() : root.columns("", 0);
    }
}
