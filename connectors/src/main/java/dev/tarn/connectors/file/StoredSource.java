package dev.tarn.connectors.file;

import dev.tarn.connectors.compression.Decompression;
import dev.tarn.connectors.compression.StoredBytes;
import dev.tarn.connectors.store.Downloads;
import dev.tarn.connectors.store.Extent;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.connectors.store.OpenFile;
import dev.tarn.connectors.store.ReadAhead;
import dev.tarn.connectors.store.SpareSlots;
import dev.tarn.connectors.store.Store;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Allotment;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.store.Database;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file as a store gives it. */
public final class StoredSource implements FileSource {
    private final InputFile file;
    private final Store store;
    private final Workspace workspace;
    private final SpareSlots spareSlots;
    private final LongConsumer progress;
    private final @Nullable CompressedRangeReader compressedRange;
    private final Downloads downloads;
    private final Allotment windows;

    /** The stored bytes that are worth fetching before they are asked for. */
    private long wantedFrom;

    private long wantedTo;

    private @Nullable InputFile examined;

    /** For a look outside any vertex, which has no slots to borrow and no progress to report. */
    public StoredSource(InputFile file, Store store, Workspace workspace) {
        this(file, store, workspace, work -> false, bytes -> {});
    }

    public StoredSource(
            InputFile file, Store store, Workspace workspace, SpareSlots spareSlots, LongConsumer progress) {
        this(file, store, workspace, spareSlots, progress, null);
    }

    /**
     * Reads nothing yet.
     *
     * @param progress is told how many stored bytes were read
     * @param compressedRange for a split of a compressed file
     */
    public StoredSource(
            InputFile file,
            Store store,
            Workspace workspace,
            SpareSlots spareSlots,
            LongConsumer progress,
            @Nullable CompressedRangeReader compressedRange) {
        this.file = file;
        this.store = store;
        this.workspace = workspace;
        this.spareSlots = spareSlots;
        this.progress = progress;
        this.compressedRange = compressedRange;
        downloads = Downloads.of(List.of(file.archiveToUnpack().orElse(file)), workspace);
        windows = workspace.newAllotment();
    }

    @Override
    public InputFile file() {
        return file;
    }

    @Override
    public Optional<Database> database() {
        return store.database(file.location());
    }

    @Override
    public Workspace workspace() {
        return workspace;
    }

    @Override
    public Allotment windows() {
        return windows;
    }

    @Override
    public void expect(VertexInput.Split split) {
        CompressedRange part = split.compressedRange();
        // A reader starts a byte before its split, and reads on to the end of a row or a block.
        wantedFrom = part == null ? split.start() - 1 : part.firstByte();
        long end = part == null ? split.end() : part.toBit() / Byte.SIZE;
        wantedTo = Math.min(end, file.size()) + workspace.tuning().readBytes();
    }

    @Override
    public InputStream open(long offset) throws IOException {
        int chunkBytes = workspace.tuning().readBytes();
        InputStream content = compressedRange == null ? contentFrom(offset) : compressedRange.open(this, offset);
        return file.compressed() && (file.size() > chunkBytes || !file.isMeasured())
                ? new ReadAhead(content, spareSlots, chunkBytes)
                : content;
    }

    /** A plan may split a small file that nobody has examined, and that turns out to be compressed. */
    private InputStream contentFrom(long offset) throws IOException {
        if (offset > 0 && !examined().compressed()) {
            return openStored(offset);
        }
        InputStream content = Decompression.of(file, openStored(0), windows);
        try {
            IOUtils.skip(content, offset);
            return content;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(content);
            throw e;
        }
    }

    /** The file, with the compression that its first bytes show. */
    public InputFile examined() throws IOException {
        if (examined == null) {
            examined = file.seen() != null
                    ? file
                    : Decompression.examine(
                            file, stored(Extent.firstOf(file, Decompression.bytesToExamine(file))), windows);
        }
        return examined;
    }

    StoredBytes storedBytes() {
        return new StoredBytes(file, this::openStored, windows, workspace::checkCancelled);
    }

    /** The bytes as they are stored. */
    public InputStream openStored(long offset) throws IOException {
        return counted(stored(Extent.in(file, offset, offset < wantedFrom ? offset : wantedTo)));
    }

    @Override
    public InputStream openStart() throws IOException {
        return Decompression.of(file, stored(Extent.in(file, 0, 0)), windows);
    }

    private InputStream stored(Extent extent) throws IOException {
        Optional<InputFile> archive = file.archiveToUnpack();
        InputStream in = archive.isPresent()
                ? openUnpacked(archive.orElseThrow(), extent.from())
                : store.open(file, extent, downloads);
        return file.entry() == null ? in : bounded(in, extent);
    }

    /** All the entries of an archive are read from one copy, so that it is not unpacked from its start for each. */
    private InputStream openUnpacked(InputFile archive, long offset) throws IOException {
        Path copy = workspace.sharedScratchFile(archive, () -> unpack(archive));
        var local = new LocalStore();
        return local.open(local.describe("", copy.toString()), offset);
    }

    private InputStream unpack(InputFile archive) throws IOException {
        InputStream stored = store.open(archive, Extent.in(archive, 0, archive.size()), downloads);
        return new ProxyInputStream(Decompression.of(archive, stored, windows)) {
            @Override
            protected void beforeRead(int length) {
                workspace.checkCancelled();
            }
        };
    }

    private static InputStream bounded(InputStream in, Extent extent) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(extent.end() - extent.from())
                .get();
    }

    private InputStream counted(InputStream stored) {
        return new FilterInputStream(stored) {
            @Override
            public int read(byte[] target, int at, int length) throws IOException {
                int count = in.read(target, at, length);
                progress.accept(Math.max(0, count));
                return count;
            }
        };
    }

    @Override
    public Path localCopy() throws IOException {
        try (InputStream content = open(0)) {
            return workspace.newScratchFile(content);
        }
    }

    @Override
    public Seekable seekable() throws IOException {
        if (file.sequential() || examined().compressed()) {
            var local = new LocalStore();
            InputFile copy = local.describe("", localCopy().toString()).seenAs(Compression.NONE);
            return new StoredSource(copy, local, workspace, spareSlots, bytes -> {}).seekable();
        }
        return file.isRemote() ? new RemoteContent() : new Content();
    }

    private class Content implements Seekable {
        @Override
        public long length() {
            return file.size();
        }

        @Override
        public void read(long offset, byte[] target, int at, int length) throws IOException {
            try (InputStream in = counted(stored(Extent.exactlyIn(file, offset, offset + length)))) {
                IOUtils.readFully(in, target, at, length);
            }
        }

        @Override
        public Seekable keptOpen(Workspace scope) throws IOException {
            Optional<OpenFile> open = file.entry() == null ? store.openLocal(file) : Optional.empty();
            open.ifPresent(local -> scope.onClose(() -> IOUtils.closeQuietly(local)));
            return open.<Seekable>map(OpenContent::new).orElse(this);
        }
    }

    private final class OpenContent extends Content {
        private final OpenFile open;

        OpenContent(OpenFile open) {
            this.open = open;
        }

        @Override
        public void read(long offset, byte[] target, int at, int length) throws IOException {
            open.read(offset, target, at, length);
            progress.accept(length);
        }

        /** A read costs so little that copying more through a buffer would not pay. */
        @Override
        public int bufferBytes() {
            return BUFFER_BYTES / 16;
        }
    }

    /** A range is one download, and not a request for each buffer. */
    private final class RemoteContent extends Content {
        @Override
        public InputStream range(long from, long to) {
            Extent extent = Extent.exactlyIn(file, from, to);
            try {
                return counted(bounded(stored(extent), extent));
            } catch (IOException e) {
                throw UnreadableFile.failure(file, e);
            }
        }

        @Override
        public InputStream from(long offset) {
            try {
                return openStored(offset);
            } catch (IOException e) {
                throw UnreadableFile.failure(file, e);
            }
        }
    }
}
