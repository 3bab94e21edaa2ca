package dev.tarn.connectors.output;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Compression;
import dev.tarn.core.format.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands around the pieces of one output file: its format's head and tail, and those of a zip archive. */
public final class FileFrame {
    private final Layout layout;
    private final Packer packer;
    private final @Nullable ZipFrame zip;
    private final List<Layout.Placed> placed = new ArrayList<>();
    private long contentBytes;

    /** All the files of an output may share a layout. */
    public FileFrame(Layout layout, String fileName) {
        this.layout = layout;
        Compression compression = Compression.of(fileName);
        packer = new Packer(compression);
        String stem = compression.removeFrom(fileName);
        zip = compression == Compression.ZIP
                ? new ZipFrame(
                        List.of(), stem.contains(".") ? stem : stem + layout.extension(), System.currentTimeMillis())
                : null;
    }

    /** Even an empty head is compressed, since a gzip or zstd file needs at least one member. */
    public Bytes head() {
        Bytes head = layout.head();
        add(packer.pack(head, new Bytes(0)));
        return zip == null ? head : zip.head().append(head);
    }

    /** Is told of each piece in the order of the file. */
    public void add(Piece.Summary piece) {
        if (piece.note().length() > 0) {
            placed.add(new Layout.Placed(contentBytes, piece.note()));
        }
        contentBytes += piece.contentBytes();
        if (zip != null) {
            zip.add(piece);
        }
    }

    public Bytes tail() {
        Bytes tail = layout.tail(placed);
        placed.clear();
        if (tail.length() > 0) {
            add(packer.pack(tail, new Bytes(0)));
        }
        return zip == null ? tail : tail.append(zip.tail());
    }
}
