package dev.tarn.core.vector;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Encodes chosen columns of a batch as rows of bytes, the form of a collection's elements, a spilled sort's rows and a
 * reducer's groups. Equal rows have equal bytes.
 */
public final class RowCodec {
    private final int[] columns;
    private final ValueCodec[] codecs;

    /** The bytes of every row that has no nulls, if all its values have a fixed width, and otherwise 0. */
    private final int strideWithoutNulls;

    /** Encodes from, and decodes to, the given columns of batches with this schema. */
    public RowCodec(List<Type> schema, List<Integer> columns) {
        this(
                columns.stream().mapToInt(Integer::intValue).toArray(),
                columns.stream()
                        .map(column -> new ValueCodec(schema.get(column)))
                        .toArray(ValueCodec[]::new));
    }

    private RowCodec(int[] columns, ValueCodec[] codecs) {
        this.columns = columns;
        this.codecs = codecs;
        strideWithoutNulls = Stream.of(codecs).allMatch(codec -> codec.width() > 0)
                ? Stream.of(codecs).mapToInt(ValueCodec::maxFixedBytes).sum()
                : 0;
    }

    public static RowCodec ofRange(List<Type> schema, int from, int to) {
        return new RowCodec(schema, IntStream.range(from, to).boxed().toList());
    }

    /** The same encoding, for batches in which the columns stand side by side from {@code firstColumn}. */
    public RowCodec movedTo(int firstColumn) {
        return new RowCodec(
                IntStream.range(firstColumn, firstColumn + columns.length).toArray(), codecs);
    }

    /** No fewer bytes than all rows of the batch take. */
    private long maxBytes(Batch batch) {
        long bytes = 0;
        for (int index = 0; index < columns.length; index++) {
            bytes += (long) batch.rows() * codecs[index].maxFixedBytes()
                    + batch.column(columns[index]).varyingBytes(batch.rows());
        }
        return bytes;
    }

    /** Appends one string for each row of the batch. */
    public ByteStrings encodeAll(Batch batch, ByteStrings target) {
        Bytes bytes = target.bytes();
        byte[] array = bytes.reserve(maxBytes(batch));
        Column[] sources = IntStream.of(columns).mapToObj(batch::column).toArray(Column[]::new);
        if (codecs.length == 0 || (strideWithoutNulls > 0 && Stream.of(sources).noneMatch(Column::hasNulls))) {
            for (int index = 0, at = bytes.length(); index < columns.length; at += codecs[index++].maxFixedBytes()) {
                codecs[index].scatter(sources[index], batch.rows(), array, at, strideWithoutNulls);
            }
            bytes.setLength(bytes.length() + batch.rows() * strideWithoutNulls);
            target.endAll(batch.rows(), strideWithoutNulls);
            return target;
        }
        int at = bytes.length();
        int[] ends = target.endsFor(batch.rows());
        int first = target.size() + 1;
        if (sources.length == 1) {
            codecs[0].encodeAll(sources[0], batch.rows(), array, at, ends, first);
        } else {
            for (int row = 0; row < batch.rows(); row++) {
                for (int index = 0; index < sources.length; index++) {
                    at = codecs[index].encode(sources[index], row, array, at);
                }
                ends[first + row] = at;
            }
        }
        target.added(batch.rows());
        return target;
    }

    /** Returns where the row ends. */
    public int decode(byte[] source, int at, Batch batch, int row) {
        for (int index = 0; index < columns.length; index++) {
            at = codecs[index].decode(source, at, batch.column(columns[index]), row);
        }
        return at;
    }
}
