package dev.tarn.engine.segment;

import dev.tarn.connectors.store.StoreClient;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.PartSizes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into consecutive parts of an upload. Each waits in a scratch file until the store has it, so it takes no memory,
 * however large parts grow and however many outputs are open, and can be sent again.
 */
public final class PartAppender implements Appender, Closeable {
    private final StoreClient client;
    private final IOSupplier<ObjectStore.Upload> upload;
    private final PartSizes sizes;
    private final int firstPart;
    private final Window window;
    private final Function<IOException, JobFailure> failures;
    private final List<Future<String>> tags = new ArrayList<>();
    private final Path stem;
    private @Nullable FileChannel open;
    private long partBytes;

    /** What several uploads share: a scratch folder, and a limit on the parts that wait there. */
    public static final class Window {
        private static final int MOST_PARTS_UNDER_WAY = 8;

        private final Path folder;
        private final Deque<Future<String>> underWay = new ConcurrentLinkedDeque<>();

        public Window(Path folder) {
            this.folder = folder;
        }

        private void queue(Future<String> part, StoreClient client) throws IOException {
            underWay.add(part);
            Future<String> oldest = underWay.size() > MOST_PARTS_UNDER_WAY ? underWay.poll() : null;
            if (oldest != null) {
                client.await(oldest, () -> {});
            }
        }
    }

    /** {@code upload} is asked at each part. */
    public PartAppender(
            StoreClient client,
            IOSupplier<ObjectStore.Upload> upload,
            PartSizes sizes,
            int firstPart,
            Window window,
            Function<IOException, JobFailure> failures) {
        this.client = client;
        this.upload = upload;
        this.sizes = sizes;
        this.firstPart = firstPart;
        this.window = window;
        this.failures = failures;
        stem = window.folder.resolve(Segment.newFileName());
    }

    @Override
    public void append(Content content, long length) throws IOException {
        for (long done = 0; done < length; ) {
            long room = sizes.bytesOf(part()) - partBytes;
            long count = Math.min(room, length - done);
            content.copy(done, count, channel());
            done += count;
            partBytes += count;
            if (count == room) {
                sendPart();
            }
        }
    }

    private int part() {
        return firstPart + tags.size();
    }

    private Path partFile() {
        return stem.resolveSibling(stem.getFileName() + ".part" + part());
    }

    private FileChannel channel() throws IOException {
        if (open == null) {
            open = FileChannel.open(partFile(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        return open;
    }

    private void sendPart() throws IOException {
        window.queue(startToSend(), client);
    }

    private Future<String> startToSend() throws IOException {
        channel().close();
        open = null;
        ObjectStore.Upload begun = upload.get();
        int part = part();
        Path file = partFile();
        Future<String> tag = client.start(() -> {
            try {
                String answer = client.call(() -> client.bucket().send(begun, part, file));
                Files.delete(file);
                return answer;
            } catch (IOException e) {
                // Another output may be the one that waits for this part.
                throw failures.apply(e);
            }
        });
        tags.add(tag);
        partBytes = 0;
        return tag;
    }

    private boolean hasLastPart() {
        return partBytes > 0 || tags.isEmpty();
    }

    /** Starts to send the last part, so that several small files can be on their way at once. */
    void end() throws IOException {
        if (hasLastPart()) {
            sendPart();
        }
    }

    /** Sends what is left, and gives the tag of each part once the store has them all. */
    public List<String> finish() throws IOException {
        if (hasLastPart()) {
            var unused = startToSend();
        }
        List<String> sent = new ArrayList<>();
        for (Future<String> tag : tags) {
            sent.add(client.await(tag, () -> {}));
        }
        return sent;
    }

    /** Closes its file until that is next needed. */
    public void rest() throws IOException {
        if (open != null) {
            open.close();
            open = null;
        }
    }

    /** Gives up the parts that are on their way. */
    @Override
    public void close() throws IOException {
        tags.forEach(tag -> tag.cancel(true));
        rest();
    }
}
