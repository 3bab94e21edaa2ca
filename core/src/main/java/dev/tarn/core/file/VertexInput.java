package dev.tarn.core.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a stage's input that one vertex reads. */
public sealed interface VertexInput {
    /** What it has of an extract's files, in order. */
    default List<Split> splits() {
        return List.of();
    }

    /**
     * The rows that start in a range of a file's decompressed bytes.
     *
     * @param exact whether a row is known to start at {@code start}; otherwise the vertex guesses where the first does
     * @param compressedRange where the range is stored, if it is one of several in a compressed file
     */
    record Split(
            InputFile file,
            long start,
            long end,
            boolean exact,
            @Nullable CompressedRange compressedRange) implements VertexInput {
        public Split(InputFile file, long start, long end, boolean exact) {
            this(file, start, end, exact, null);
        }

        public static Split whole(InputFile file) {
            return new Split(file, 0, Long.MAX_VALUE, true);
        }

        @Override
        public List<Split> splits() {
            return List.of(this);
        }

        public Split startingAt(long provenStart) {
            return new Split(file, provenStart, end, true, compressedRange);
        }

        /** How much of the file, as it is stored, the split covers. */
        public long storedBytes() {
            return compressedRange == null
                    ? Math.max(0, Math.min(end, file.size()) - start)
                    : Math.min(compressedRange.toBit() / Byte.SIZE, file.size()) - compressedRange.firstByte();
        }
    }

    /** Whole files that are too small for a vertex each. */
    record Files(List<InputFile> files) implements VertexInput {
        public Files {
            files = List.copyOf(files);
        }

        @Override
        public List<Split> splits() {
            return files.stream().map(Split::whole).toList();
        }
    }

    /** All the rows of a plan that holds its own. */
    record Whole() implements VertexInput {}

    /** The rows of a series, {@code from} up to but excluding {@code to}. */
    record RowRange(long from, long to) implements VertexInput {}

    /** The same buckets, {@code from} up to but excluding {@code to}, of each shuffle that is not broadcast. */
    record BucketRange(int from, int to) implements VertexInput {}
}
