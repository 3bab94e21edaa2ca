package dev.tarn.engine.segment;

import com.google.common.primitives.Ints;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.format.RejectedRows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;

/** Lays spans end to end. */
public final class SpanCopier {
    private static final int BUFFER_BYTES = 256 << 10;

    private final KeptSegments kept;
    private final Appender target;
    private final RejectsDigest.Builder digest = new RejectsDigest.Builder();
    private long bytes;

    /** The digest is empty unless there were bad rows among the spans. */
    public record Copied(long bytes, RejectsDigest digest) {}

    private SpanCopier(KeptSegments kept, Appender target) {
        this.kept = kept;
        this.target = target;
    }

    public static Copied copy(List<? extends FileSpan> spans, KeptSegments kept, Appender target) throws IOException {
        var copier = new SpanCopier(kept, target);
        for (FileSpan span : spans) {
            Cancellation.check();
            if (span instanceof FileSpan.Literal literal) {
                copier.append(literal.bytes());
            } else if (span instanceof FileSpan.Rejects rejects) {
                copier.spell(rejects);
            } else {
                copier.copy((FileSpan.Stored) span);
            }
        }
        return new Copied(copier.bytes, copier.digest.build());
    }

    private void append(Bytes content) throws IOException {
        append(Content.of(content.array()), content.length());
    }

    private void append(Content content, long length) throws IOException {
        target.append(content, length);
        bytes += length;
    }

    private void copy(FileSpan.Stored range) throws IOException {
        if (!range.isKept()) {
            try (FileChannel file = FileChannel.open(range.path())) {
                append(Content.of(file, range.from()), range.length());
            }
            return;
        }
        try (InputStream in = kept.open(range)) {
            for (long left = range.length(); left > 0; left -= BUFFER_BYTES) {
                Cancellation.check();
                byte[] block = take(in, (int) Math.min(left, BUFFER_BYTES));
                append(Content.of(block), block.length);
            }
        }
    }

    private void spell(FileSpan.Rejects rejects) throws IOException {
        FileSpan.Stored blocks = rejects.blocks();
        try (InputStream in = blocks.isKept() ? kept.open(blocks) : Files.newInputStream(blocks.path())) {
            for (long left = blocks.length(); left > 0; ) {
                Cancellation.check();
                byte[] block = take(in, Ints.fromByteArray(take(in, Integer.BYTES)));
                left -= Integer.BYTES + block.length;
                var csv = new Bytes();
                for (RejectedRows.Row row : RejectedRows.rowsOf(block, rejects.linesBefore())) {
                    csv.append(row.toCsv());
                    digest.add(row);
                }
                append(csv);
            }
        }
    }

    private static byte[] take(InputStream in, int count) throws IOException {
        byte[] block = new byte[count];
        if (in.readNBytes(block, 0, count) < count) {
            throw Content.cutShort();
        }
        return block;
    }
}
