package dev.tarn.connectors.compression;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.tarn.core.bytes.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Decodes zstd. The library allocates whatever a frame asks for, so it sees a frame only once the window covers that. */
final class ZstdStream extends BulkInputStream {
    /** That of {@code zstd --long=31}. The library's own limit is 27. */
    private static final int LARGEST_WINDOW_LOG = 31;

    private final ZstdFrames frames;
    private final DecoderWindow window;
    private @Nullable InputStream decoder;

    /** What the frames are granted is the window. */
    ZstdStream(ZstdFrames frames, DecoderWindow window) {
        this.frames = frames;
        this.window = window;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (true) {
            if (decoder == null) {
                window.growTo(frames.neededBytes());
                decoder = new ZstdInputStreamNoFinalizer(frames, RecyclingBufferPool.INSTANCE)
                        .setLongMax(LARGEST_WINDOW_LOG);
            }
            int count = decoder.read(target, offset, length);
            if (count >= 0 || frames.neededBytes() <= window.bytes()) {
                return count;
            }
            close();
        }
    }

    @Override
    public void close() throws IOException {
        if (decoder != null) {
            decoder.close();
            decoder = null;
        }
    }
}
