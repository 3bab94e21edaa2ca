package dev.tarn.engine.files;

import com.google.common.io.ByteStreams;
import dev.tarn.connectors.compression.Decompression;
import dev.tarn.connectors.compression.SplittableCodec;
import dev.tarn.connectors.compression.StoredBytes;
import dev.tarn.connectors.store.Downloads;
import dev.tarn.connectors.store.Extent;
import dev.tarn.connectors.store.SmallFiles;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Allotment;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.store.Concurrently;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipException;
import org.apache.commons.io.function.IOUnaryOperator;

/**
 * Looks into large files, since their compression and their frames decide how a plan sizes and splits them. A small file
 * would only pay for being opened twice, so its reader finds out for itself.
 */
public record FileExaminer(Stores stores, MemoryPool pool) {
    /** Counting frames costs some reading, so it is kept for a file that is at least one in so many of its set's bytes. */
    private static final int LEAST_SHARE_TO_COUNT = 16;

    public List<InputFile> examined(List<InputFile> files) {
        List<InputFile> seen = replace(files, file -> file.seen() == null && isWorthALook(file), this::withCompression);
        long total = seen.stream().mapToLong(InputFile::likelyContentBytes).sum();
        return replace(
                seen,
                file -> isWorthALook(file)
                        && file.compressed()
                        && !file.isSurveyable()
                        && !(file.entry() instanceof InputFile.InZip)
                        && file.likelyContentBytes() * LEAST_SHARE_TO_COUNT >= total,
                this::withFrames);
    }

    private List<InputFile> replace(
            List<InputFile> files, Predicate<InputFile> isChosen, IOUnaryOperator<InputFile> look) {
        List<InputFile> chosen = files.stream().filter(isChosen).toList();
        if (chosen.isEmpty()) {
            return files;
        }
        try {
            Iterator<InputFile> seen =
                    Concurrently.map(chosen, file -> lookAt(file, look)).iterator();
            return files.stream()
                    .map(file -> isChosen.test(file) ? seen.next() : file)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isWorthALook(InputFile file) {
        return file.size() > SmallFiles.LARGEST_BYTES
                && file.access() == InputFile.Access.ANYWHERE
                && file.archiveToUnpack().isEmpty()
                && (!(file.entry() instanceof InputFile.InZip) || file.isSurveyable());
    }

    private InputFile lookAt(InputFile file, IOUnaryOperator<InputFile> look) {
        stores.checkCancelled();
        try {
            return look.apply(file);
        } catch (IOException e) {
            throw UnreadableFile.failure(file, e);
        }
    }

    private InputFile withCompression(InputFile file) throws IOException {
        try (var windows = new Allotment(pool, stores::checkCancelled)) {
            Extent first = Extent.firstOf(file, Decompression.bytesToExamine(file));
            return Decompression.examine(file, stores.open(file, first, Downloads.unaccounted()), windows);
        }
    }

    private InputFile withFrames(InputFile file) throws IOException {
        try (var windows = new Allotment(pool, stores::checkCancelled)) {
            var stored = new StoredBytes(file, offset -> open(file, offset), windows, stores::checkCancelled);
            return file.withFrames(SplittableCodec.of(file).countFrames(stored));
        } catch (ZipException | EOFException damage) {
            // It is left for a reader to report, which may want only the rows before it.
            return file;
        }
    }

    private InputStream open(InputFile file, long offset) throws IOException {
        return ByteStreams.limit(
                stores.open(file, Extent.in(file, offset, offset), Downloads.unaccounted()), file.size() - offset);
    }
}
