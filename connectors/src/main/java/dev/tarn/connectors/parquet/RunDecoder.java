package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import java.util.Arrays;

/** Reads small numbers from the encoding that mixes runs of one value with groups of eight packed ones. */
final class RunDecoder {
    private final byte[] bytes;
    private final int end;
    private final int bitWidth;
    private final long mask;
    private int nextRun;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    /** The bytes have slack after them. */
    RunDecoder(byte[] bytes, int from, int end, int bitWidth) {
        if (bitWidth < 0 || bitWidth > Integer.SIZE) {
            throw new Damage("a page has numbers of " + bitWidth + " bits");
        }
        this.bytes = bytes;
        this.end = end;
        this.bitWidth = bitWidth;
        mask = (1L << bitWidth) - 1;
        nextRun = from;
    }

    /** Gives zeros without end, for levels that are not stored because they have no other value. */
    static RunDecoder zeros() {
        var zeros = new RunDecoder(new byte[0], 0, 0, 0);
        zeros.left = Long.MAX_VALUE;
        return zeros;
    }

    static int bitWidthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    int next() {
        startRun();
        left--;
        return packed ? unpack() : repeated;
    }

    void read(int[] target, int count) {
        int done = 0;
        while (done < count) {
            startRun();
            int stop = done + (int) Math.min(left, count - done);
            left -= stop - done;
            if (packed) {
                unpack(target, done, stop);
            } else {
                Arrays.fill(target, done, stop, repeated);
            }
            done = stop;
        }
    }

    void skip(int count) {
        for (int done = 0; done < count; ) {
            startRun();
            int step = (int) Math.min(left, count - done);
            left -= step;
            bit += packed ? (long) step * bitWidth : 0;
            done += step;
        }
    }

    /** Passes over so many numbers if they all have that value and are stored as one run, and says whether it did. */
    boolean skipRun(int value, int count) {
        startRun();
        boolean skips = !packed && repeated == value && left >= count;
        left -= skips ? count : 0;
        return skips;
    }

    private void unpack(int[] target, int from, int to) {
        byte[] source = bytes;
        int width = bitWidth;
        int low = (int) mask;
        long at = bit;
        int index = from;
        // A word has 57 bits after any bit of its first byte.
        for (int last = width <= 7 ? to - 8 : -1; index <= last; index += 8, at += 8L * width) {
            long word = Words.getLong(source, (int) (at >>> 3)) >>> (at & 7);
            for (int place = 0; place < 8; place++, word >>>= width) {
                target[index + place] = (int) word & low;
            }
        }
        for (int last = width <= 14 ? to - 4 : -1; index <= last; index += 4, at += 4L * width) {
            long word = Words.getLong(source, (int) (at >>> 3)) >>> (at & 7);
            target[index] = (int) word & low;
            target[index + 1] = (int) (word >>> width) & low;
            target[index + 2] = (int) (word >>> (2 * width)) & low;
            target[index + 3] = (int) (word >>> (3 * width)) & low;
        }
        for (; index < to; index++, at += width) {
            target[index] = (int) (Words.getLong(source, (int) (at >>> 3)) >>> (at & 7)) & low;
        }
        bit = at;
    }

    private int numberAt(long at) {
        return (int) (Words.getLong(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
    }

    private int unpack() {
        int value = numberAt(bit);
        bit += bitWidth;
        return value;
    }

    private void startRun() {
        while (left == 0) {
            if (nextRun >= end) {
                throw new Damage("a page ends before its values do");
            }
            // A run's header has at most five bytes.
            Damage.unless(
                    Words.firstBytes(~Words.getLong(bytes, nextRun) & Words.HIGH_BITS, 5) != 0,
                    "a run has an impossible length");
            long header = Varints.read(bytes, nextRun) & 0xFFFF_FFFFL;
            int start = Varints.skip(bytes, nextRun);
            packed = (header & 1) != 0;
            left = header >>> 1;
            if (packed) {
                // Some writers leave out the padding of the last group.
                nextRun = (int) Math.min(end, start + left * bitWidth);
                left = bitWidth == 0 ? 8 * left : 8L * Math.max(0, nextRun - start) / bitWidth;
                bit = 8L * start;
            } else {
                repeated = (int) (Words.getLong(bytes, start) & mask);
                nextRun = start + (bitWidth + 7) / 8;
            }
        }
    }
}
