package dev.tarn.connectors.parquet;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Each piece is a row group. Its note is its metadata, with offsets from its own start, which the footer makes absolute.
 *
 * @param sources the column that each field of the schema is filled from
 * @param codecs for each column
 */
record ParquetLayout(
        List<Field> columns,
        List<Integer> sources,
        List<SchemaElement> schema,
        List<CompressionCodec> codecs,
        int groupRows,
        long groupBytes)
        implements Layout {
    private static final int VERSION = 1;

    /** Readers take a writer with no version in this form for one whose statistics are wrong. */
    private static final String WRITER = "tarn version 1.0.0 (build 0)";

    @Override
    public String extension() {
        return ".parquet";
    }

    @Override
    public Bytes head() {
        return Bytes.of(Footer.MAGIC);
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        return new RowGroupWriter(this, workspace, pieces);
    }

    static Bytes noteOf(RowGroup group) {
        return Footer.encode(new FileMetaData(VERSION, List.of(), group.getNum_rows(), List.of(group)));
    }

    @Override
    public Bytes tail(List<Placed> pieces) {
        List<RowGroup> groups = pieces.stream().map(ParquetLayout::groupOf).toList();
        int leaves = (int) schema.stream().filter(SchemaElement::isSetType).count();
        return Footer.withTrailer(Footer.encode(new FileMetaData(
                        VERSION,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by(WRITER)
                .setColumn_orders(Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))));
    }

    private static RowGroup groupOf(Placed piece) {
        RowGroup group;
        try {
            group = Footer.decode(piece.note().array(), piece.note().length())
                    .getRow_groups()
                    .get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (ColumnChunk column : group.getColumns()) {
            ColumnMetaData chunk = column.getMeta_data();
            chunk.setData_page_offset(piece.offset() + chunk.getData_page_offset());
            if (chunk.isSetDictionary_page_offset()) {
                chunk.setDictionary_page_offset(piece.offset() + chunk.getDictionary_page_offset());
            }
        }
        return group.setFile_offset(piece.offset());
    }
}
