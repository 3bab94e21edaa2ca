package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.vector.Column;
import dev.tarn.dotnet.host.Protocol;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A file for an extractor. It streams from the start of the split, and is opened for seeking only if the code seeks or asks its length. */
final class SplitFeed implements RemoteOperator.Feed {
    private final Scan scan;
    private final InputStream stream;
    private long position;
    private FileSource.@Nullable Seekable seekable;

    private SplitFeed(Scan scan, InputStream stream) {
        this.scan = scan;
        this.stream = stream;
        position = scan.split().start();
    }

    static void extract(RemoteOperator extractor, Scan scan) throws IOException {
        var decoder = new ResultDecoder(scan.plan().fields(), scan.workspace().batchRows());
        var columns = new Column[scan.plan().fields().size()];
        scan.targets().forEach(target -> columns[target.index()] = target.column());
        VertexInput.Split split = scan.split();
        scan.reporter().endAt(split.end(), 0);
        try (InputStream stream = scan.source().open(split.start())) {
            Protocol.appendText(extractor.newRun(), split.file().name())
                    .appendWord(split.start(), Long.BYTES)
                    .appendWord(split.end(), Long.BYTES);
            extractor.run(new SplitFeed(scan, stream), rows -> {
                scan.emit(decoder.decode(rows, columns), row -> -1);
                return scan.wantsMore();
            });
        }
    }

    @Override
    public void read(long offset, Bytes target) {
        int most = scan.workspace().tuning().readBytes();
        try {
            if (offset == position) {
                target.setLength(stream.readNBytes(target.reserve(most), 0, most));
                position += target.length();
            } else if (offset < seekable().length()) {
                int count = (int) Math.min(most, seekable().length() - offset);
                seekable().read(offset, target.reserve(count), 0, count);
                target.setLength(count);
            }
        } catch (IOException e) {
            throw UnreadableFile.failure(scan.split().file(), e);
        }
    }

    @Override
    public long length() {
        try {
            return seekable().length();
        } catch (IOException e) {
            throw UnreadableFile.failure(scan.split().file(), e);
        }
    }

    private FileSource.Seekable seekable() throws IOException {
        if (seekable == null) {
            seekable = scan.source().seekable();
        }
        return seekable;
    }
}
