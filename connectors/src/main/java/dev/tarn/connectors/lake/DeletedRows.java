package dev.tarn.connectors.lake;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TableEntry;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.io.function.IORunnable;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The positions of the rows that a table has deleted from one data file. They are asked for in rising order. */
public final class DeletedRows {
    /** Read with its low byte first. */
    private static final int VECTOR_MAGIC = 1_681_511_377;

    private static final Field PATH = new Field("file_path", Type.STRING);
    private static final Field POSITION = new Field("pos", Type.LONG);

    private final LongIterator positions;
    private long next = -1;

    /** Reads them all, into memory that is the scan's. */
    public DeletedRows(FileSource data) {
        var all = new Roaring64NavigableMap();
        Reservation memory = data.workspace().newReservation();
        for (TableEntry.Deletes deletes : data.file().inTable().deletes()) {
            try (Workspace scope = data.workspace().nested()) {
                if (deletes instanceof TableEntry.StoredVector vector) {
                    reading(
                            vector.file(),
                            () -> addVector(storedBytes(data.beside(vector.file(), scope), vector.offset()), all));
                } else if (deletes instanceof TableEntry.PositionFile listed) {
                    reading(listed.file(), () -> addPositions(data.beside(listed.file(), scope), listed.path(), all));
                } else {
                    reading(
                            data.file(),
                            () -> addVector(
                                    Base64.getDecoder().decode(((TableEntry.InlineVector) deletes).base64()), all));
                }
            }
            memory.growTo(all.getLongSizeInBytes());
        }
        positions = all.getLongIterator();
    }

    private static void reading(InputFile file, IORunnable work) {
        try {
            work.run();
        } catch (IOException e) {
            throw UnreadableFile.failure(file, e);
        }
    }

    private static byte[] storedBytes(FileSource source, long offset) throws IOException {
        FileSource.Seekable content = source.seekable();
        if (offset < 0 || offset > content.length()) {
            throw new EOFException();
        }
        int length = new DataInputStream(content.range(offset, offset + Integer.BYTES)).readInt();
        long start = offset + Integer.BYTES;
        if (length < 0 || start + length + Integer.BYTES > content.length()) {
            throw new EOFException();
        }
        source.workspace().newReservation().growTo(2L * length);
        var in = new DataInputStream(content.range(start, start + length + Integer.BYTES));
        byte[] vector = in.readNBytes(length);
        var crc = new CRC32();
        crc.update(vector);
        if (in.readInt() != (int) crc.getValue()) {
            throw UnreadableFile.damaged("a deletion vector's checksum is wrong");
        }
        return vector;
    }

    private static void addVector(byte[] vector, Roaring64NavigableMap all) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(vector));
        if (Integer.reverseBytes(in.readInt()) != VECTOR_MAGIC) {
            throw UnreadableFile.damaged("a deletion vector is not a portable Roaring bitmap");
        }
        all.or(UnreadableFile.inLibrary(() -> {
            var bitmap = new Roaring64NavigableMap();
            bitmap.deserializePortable(in);
            return bitmap;
        }));
    }

    private static void addPositions(FileSource source, String path, Roaring64NavigableMap all) throws IOException {
        Bytes wanted = Bytes.of(path);
        Plan.Extract plan = new Plan.Extract(List.of(PATH, POSITION), ParquetRows.FORMAT)
                .within(new Expr.Apply(Op.EQUAL, Type.BOOL, new Expr.Input(0, PATH.type()), Expr.Constant.of(path)));
        ParquetRows.read(plan, source, batch -> {
            Column paths = batch.column(0);
            for (int row = 0; row < batch.rows(); row++) {
                if (wanted.matches(paths.bytes(), paths.start(row), paths.start(row) + paths.length(row))) {
                    all.addLong(batch.column(1).getLong(row));
                }
            }
        });
    }

    /** Sets a bit for each deleted row among so many from {@code first} on, which is bit 0. */
    public void mark(long first, int rows, BitSet deleted) {
        for (; next < first + rows; next = positions.hasNext() ? positions.next() : Long.MAX_VALUE) {
            if (next >= first) {
                deleted.set((int) (next - first));
            }
        }
    }
}
