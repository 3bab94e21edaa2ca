package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.Layout;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** Holds rows as compressed pages until they make a row group, or until its share of memory is full. */
final class RowGroupWriter implements Layout.Encoder {
    private final int mostRows;
    private final long mostBytes;
    private final Layout.PieceSink pieces;
    private final Reservation reservation;
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private final List<Shredder> columns = new ArrayList<>();
    private final List<Integer> sources;
    private final Bytes piece = new Bytes();
    private int rows;

    RowGroupWriter(ParquetLayout layout, Workspace workspace, Layout.PieceSink pieces) {
        this.pieces = pieces;
        mostRows = layout.groupRows();
        // A finished group is in memory twice.
        mostBytes = Math.min(layout.groupBytes(), workspace.tuning().operatorBytes() / 2);
        reservation = workspace.newReservation();
        int longestBound = ChunkExtremes.longestAmong(layout.columns().size());
        var pages = new PageWriter();
        Iterator<SchemaElement> leaves =
                layout.schema().stream().filter(SchemaElement::isSetType).iterator();
        sources = layout.sources();
        List<Shape> fields =
                new ArrayList<>(Shapes.of(layout.schema(), Footer.Rebases.NONE).fields());
        if (fields.size() > layout.columns().size()) {
            fields.addAll(((Shape.Struct) fields.remove(fields.size() - 1)).fields());
        }
        for (Shape shape : fields) {
            Field column = layout.columns().get(sources.get(columns.size()));
            CompressionCodec codec = layout.codecs().get(sources.get(columns.size()));
            columns.add(new Shredder(shape, column.type(), leaf -> {
                var chunk = new ChunkWriter(
                        leaf, codec, pages, longestBound, layout.format().isForSql());
                chunks.add(chunk);
                return new LeafWriter(
                        chunk,
                        leaf.type(),
                        leaves.next().getPrecision(),
                        ExactValues.areWanted(layout.format()),
                        column.name());
            }));
        }
    }

    @Override
    public void append(Batch batch, int from, int to) {
        int start = from;
        while (start < to) {
            int end = start + Math.min(to - start, mostRows - rows);
            for (int column = 0; column < columns.size(); column++) {
                columns.get(column).append(batch.column(sources.get(column)), start, end);
            }
            rows += end - start;
            start = end;
            long bytes = 0;
            for (ChunkWriter chunk : chunks) {
                bytes += chunk.endRows();
            }
            reservation.coverGrowing(2 * bytes);
            if (rows == mostRows || bytes >= mostBytes) {
                flush();
            }
        }
    }

    @Override
    public void flush() {
        if (rows == 0) {
            return;
        }
        List<ColumnMetaData> written =
                chunks.stream().map(chunk -> chunk.moveTo(piece)).toList();
        RowGroup group = new RowGroup(
                        written.stream()
                                .map(chunk -> new ColumnChunk(0).setMeta_data(chunk))
                                .toList(),
                        written.stream()
                                .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
                                .sum(),
                        rows)
                .setTotal_compressed_size(piece.length());
        rows = 0;
        pieces.write(piece, Footer.encode(group));
    }
}
