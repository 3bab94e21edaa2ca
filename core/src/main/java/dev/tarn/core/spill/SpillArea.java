package dev.tarn.core.spill;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.MemoryPool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.TaggedIOException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.TaggedOutputStream;

/** A job's scratch folder, and the pool whose overflow goes there. */
public final class SpillArea implements AutoCloseable {
    private final Supplier<Path> folder;
    private final MemoryPool pool;
    private final boolean keepsBlocks;
    private final BlockArrays arrays = new BlockArrays();
    private final SharedCopies sharedCopies = new SharedCopies();
    private final Map<Class<?>, Resident> residents = new ConcurrentHashMap<>();
    private final AtomicLong files = new AtomicLong();
    private final AtomicLong spilledBytes = new AtomicLong();

    /** What a job's vertices on one machine share until the job ends, such as other processes. */
    public interface Resident {
        void close();
    }

    public SpillArea(Path folder, MemoryPool pool, boolean keepsBlocks) {
        this(() -> folder, pool, keepsBlocks);
    }

    /** Asks for its folder only when it has something to write. */
    public SpillArea(Supplier<Path> folder, MemoryPool pool, boolean keepsBlocks) {
        this.folder = folder;
        this.pool = pool;
        this.keepsBlocks = keepsBlocks;
    }

    /** The same folder, for the overflow of another pool. Only one of the two may then be used. */
    public SpillArea with(MemoryPool other) {
        return new SpillArea(folder, other, keepsBlocks);
    }

    public MemoryPool pool() {
        return pool;
    }

    /** All that has been written to disk, after compression. */
    public long spilledBytes() {
        return spilledBytes.get();
    }

    BlockArrays arrays() {
        return arrays;
    }

    boolean keepsBlocks() {
        return keepsBlocks;
    }

    Path newFile() {
        return folder.get().resolve(files.incrementAndGet() + ".blocks");
    }

    /** Copies the content to a new file. What goes wrong in reading it is the caller's to explain. */
    public Path copyOf(InputStream content) throws IOException {
        Path file = newFile();
        try (OutputStream out = new TaggedOutputStream(Files.newOutputStream(file))) {
            content.transferTo(out);
        } catch (TaggedIOException e) {
            throw failure(e);
        }
        return file;
    }

    /** Likewise, but only once for each file. The copy goes with the folder. */
    public Path sharedCopyOf(InputFile file, IOSupplier<InputStream> content, Runnable checkCancelled)
            throws IOException {
        return sharedCopies.of(
                file,
                () -> {
                    try (InputStream in = content.get()) {
                        return copyOf(in);
                    }
                },
                checkCancelled);
    }

    /** The one of its class. The maker is given a path in the folder that nothing has yet. */
    public <T extends Resident> T resident(Class<T> type, Function<Path, T> maker) {
        return type.cast(residents.computeIfAbsent(type, unused -> maker.apply(newFile())));
    }

    /** Closes the residents, while no vertex runs. A later vertex makes its own. */
    @Override
    public void close() {
        residents.values().forEach(Resident::close);
        residents.clear();
    }

    public void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // It goes with the folder.
        }
    }

    void countSpill(long bytes) {
        spilledBytes.addAndGet(bytes);
    }

    /** Whether the disk has less room left than the job has already written to it. */
    boolean isShortOfDisk() {
        return folder.get().toFile().getUsableSpace() < spilledBytes.get();
    }

    JobFailure failure(IOException cause) {
        return JobFailure.io(
                "use the scratch folder " + folder.get(),
                cause,
                "Free some space, or name another folder with --spill.");
    }
}
