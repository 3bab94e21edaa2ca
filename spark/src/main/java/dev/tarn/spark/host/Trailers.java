package dev.tarn.spark.host;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.executor.vertex.Wire;
import dev.tarn.spark.port.Round;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A record is a block, whose slack says what kind it is, how many came before it with its tag, and the tag. */
final class Trailers {
    static final int ROWS = 0;
    static final int SEGMENT = 1;

    /** The description of a task that joins segments. */
    static final int CONCAT = 2;

    private Trailers() {}

    static byte[] mark(byte[] block, int kind, int sequence, long tag) {
        ByteBuffer.wrap(block, lengthOf(block), Words.SLACK)
                .putInt(kind)
                .putInt(sequence)
                .putLong(tag);
        return block;
    }

    static int lengthOf(byte[] record) {
        return record.length - Words.SLACK;
    }

    static int kindOf(byte[] record) {
        return ByteBuffer.wrap(record).getInt(lengthOf(record));
    }

    /** Spark's shuffles keep the order of one task's records, but do not promise to. */
    static BlockSource inOrder(BlockSource records, LongPredicate wanted) {
        return new BlockSource() {
            private int previous = -1;

            @Override
            public byte @Nullable [] next() {
                for (byte[] record = records.next(); record != null; record = records.next()) {
                    if (wanted.test(Round.tagOf(record))) {
                        int sequence = ByteBuffer.wrap(record).getInt(lengthOf(record) + Integer.BYTES);
                        if (sequence != 0 && sequence != previous + 1) {
                            throw JobFailure.system(
                                    "Spark's shuffle changed the order of a task's records.",
                                    "Use Spark's own shuffle manager.");
                        }
                        previous = sequence;
                        return record;
                    }
                }
                return null;
            }
        };
    }

    static byte[] recordOf(Record message) {
        byte[] json = Uncheck.get(() -> Wire.encode(message));
        return Arrays.copyOf(json, json.length + Words.SLACK);
    }

    static <T extends Record> T messageOf(byte[] record, Class<T> type) {
        return Uncheck.get(() -> Wire.decode(Arrays.copyOf(record, lengthOf(record)), type));
    }
}
