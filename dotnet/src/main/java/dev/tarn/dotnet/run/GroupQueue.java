package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.dotnet.host.Protocol;
import org.jspecify.annotations.Nullable;

/** The groups that wait for a host, in blocks of whole rows. All but the latest block can spill, so a group may be of any size. */
final class GroupQueue {
    private static final int BLOCK_BYTES = 256 << 10;

    private final Workspace workspace;
    private final long blockBytes;
    private final Bytes latest = new Bytes();
    private @Nullable Overflow overflow;
    private BlockSource unread = () -> null;

    private record Overflow(Workspace scope, BucketStore store, BucketStore.Writer writer) {}

    GroupQueue(Workspace workspace) {
        this.workspace = workspace;
        blockBytes = Math.min(BLOCK_BYTES, workspace.tuning().operatorBytes());
    }

    /** Where the next row or mark goes. */
    Bytes tail() {
        if (latest.length() >= blockBytes) {
            if (overflow == null) {
                Workspace scope = workspace.nested();
                BucketStore store = scope.newBuckets(1);
                overflow = new Overflow(scope, store, store.newWriter());
            }
            overflow.writer().write(0, latest.array(), latest.length());
            latest.clear();
        }
        return latest;
    }

    /** Whether it has enough for a run. Small groups thus seldom reach a second block. */
    boolean isFull() {
        return overflow != null || latest.length() >= blockBytes / 2;
    }

    /** Comes between adding and reading. */
    void seal() {
        Protocol.append(latest, Protocol.Mark.END);
        if (overflow != null) {
            overflow.writer().accept();
            unread = overflow.store().read(0);
        }
    }

    void readBlock(Bytes target) {
        byte[] block = unread.next();
        if (block == null) {
            target.append(latest);
        } else {
            target.append(block, 0, block.length - Words.SLACK);
        }
    }

    void clear() {
        latest.clear();
        unread = () -> null;
        if (overflow != null) {
            overflow.scope().close();
            overflow = null;
        }
    }
}
