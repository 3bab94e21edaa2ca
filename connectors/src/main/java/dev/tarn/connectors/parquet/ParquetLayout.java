package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Field;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Encoder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Each piece is a row group. Its note is its metadata, with offsets from its own start, which the footer makes absolute.
 *
 * @param sources the column that each field of the schema is filled from
 * @param codecs for each column
 * @param ownScales by the name of each column whose decimals are stored with more zeros than they have
 */
record ParquetLayout(
        List<Field> columns,
        List<Integer> sources,
        List<SchemaElement> schema,
        Format.Named format,
        List<CompressionCodec> codecs,
        Map<String, Integer> ownScales,
        int groupRows,
        long groupBytes)
        implements Layout {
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

    @Override
    public Bytes tail(List<Placed> pieces) {
        // One at a time, since all the groups of a wide file would not fit as objects.
        List<RowGroup> groups = new AbstractList<>() {
            @Override
            public RowGroup get(int index) {
                return groupOf(pieces.get(index));
            }

            @Override
            public int size() {
                return pieces.size();
            }
        };
        int leaves = (int) schema.stream().filter(SchemaElement::isSetType).count();
        return Footer.withTrailer(Footer.encode(new FileMetaData(
                        Footer.VERSION,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by(WRITER)
                .setColumn_orders(Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))));
    }

    private RowGroup groupOf(Placed piece) {
        RowGroup group = Footer.decodeGroup(piece.note());
        for (ColumnChunk column : group.getColumns()) {
            ColumnMetaData chunk = column.getMeta_data();
            chunk.setData_page_offset(piece.offset() + chunk.getData_page_offset());
            Integer scale = ownScales.get(chunk.getPath_in_schema().get(0));
            if (scale != null) {
                chunk.addToKey_value_metadata(new KeyValue(StoredDecimals.SCALE_NOTE).setValue(scale.toString()));
            }
            if (chunk.isSetDictionary_page_offset()) {
                chunk.setDictionary_page_offset(piece.offset() + chunk.getDictionary_page_offset());
            }
        }
        return group.setFile_offset(piece.offset());
    }
}
