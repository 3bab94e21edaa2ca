package dev.tarn.cluster.wire;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Cancellation;
import dev.tarn.engine.segment.FileSpan;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Enumeration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** A range of a segment that another node keeps. A few chunks are on their way while one is read. */
@SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
public final class FetchedRange implements Enumeration<InputStream> {
    public static final int CHUNK_BYTES = 1 << 20;

    private static final int CHUNKS_AT_ONCE = 4;

    private final long node;
    private final Peer peer;
    private final Deque<CompletableFuture<Frame>> requests = new ArrayDeque<>();
    private FileSpan.Stored unasked;

    private FetchedRange(FileSpan.Stored range, long node, Peer peer) {
        unasked = range;
        this.node = node;
        this.peer = peer;
    }

    /** To open or to read it may throw {@link FetchedBlocks.Unavailable}. */
    public static InputStream open(FileSpan.Stored range, long node, Peer peer) {
        var chunks = new FetchedRange(range, node, peer);
        chunks.askAhead();
        return new SequenceInputStream(chunks) {
            /** Otherwise it would fetch all that is left, only to close it. */
            @Override
            public void close() {}
        };
    }

    private void askAhead() {
        while (requests.size() < CHUNKS_AT_ONCE && unasked.length() > 0) {
            int length = (int) Math.min(CHUNK_BYTES, unasked.length());
            requests.add(peer.call(new Message.Read(unasked.file(), unasked.from(), length)));
            unasked = unasked.slice(length, unasked.length() - length);
        }
    }

    @Override
    public boolean hasMoreElements() {
        return !requests.isEmpty();
    }

    @Override
    public InputStream nextElement() {
        try {
            Bytes chunk = Cancellation.await(requests.removeFirst(), Cancellation::check)
                    .body();
            askAhead();
            return new ByteArrayInputStream(chunk.array(), 0, chunk.length());
        } catch (ExecutionException e) {
            throw new FetchedBlocks.Unavailable(node, e);
        }
    }
}
