package dev.tarn.core.plan;

import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import java.util.List;
import java.util.Map;

/** How a vertex turns its rows into blocks. */
public sealed interface Sink {
    /** How many buckets the stage's output has. */
    default int buckets(int vertices) {
        return 1;
    }

    default boolean hasBucketForEachVertex() {
        return this instanceof Keep;
    }

    /** Spreads rows over buckets by the hash of their first {@code keyCount} columns. With none, there is one bucket. */
    record Shuffle(int keyCount) implements Sink {
        public static final int BUCKET_BITS = 9;
        public static final int BUCKETS = 1 << BUCKET_BITS;

        @Override
        public int buckets(int vertices) {
            return keyCount == 0 ? 1 : BUCKETS;
        }
    }

    /**
     * Keeps rows in order, in a bucket for each vertex. If there are keys, it reports at most so many samples of them.
     *
     * @param measuresDigits whether it reports the {@link Digits} of each column
     */
    record Keep(List<Plan.SortKey> keys, int samples, boolean measuresDigits) implements Sink {
        public static final Keep PLAIN = new Keep(List.of(), 0, false);

        public Keep {
            keys = List.copyOf(keys);
        }

        @Override
        public int buckets(int vertices) {
            return vertices;
        }
    }

    /** Puts each row in the bucket after the last boundary that its sort key reaches. Boundaries are in hexadecimal. */
    record Range(List<Plan.SortKey> keys, List<String> boundaries) implements Sink {
        public Range {
            keys = List.copyOf(keys);
            boundaries = List.copyOf(boundaries);
        }

        @Override
        public int buckets(int vertices) {
            return boundaries.size() + 1;
        }
    }

    /** Encodes rows for an output. */
    sealed interface Output extends Sink {
        File file();

        Output withFile(File other);
    }

    /**
     * Encodes rows as pieces of one file.
     *
     * @param name the path as the script gave it, whose extension says how it is compressed
     * @param header whether text starts with the names of its columns
     * @param digits of each column that was measured, by its name
     * @param sampled whether its first rows are also reported as texts
     */
    record File(
            String name,
            Format format,
            List<Field> columns,
            boolean header,
            Map<String, Digits> digits,
            boolean sampled)
            implements Output {
        public File {
            columns = List.copyOf(columns);
            digits = Map.copyOf(digits);
        }

        public File(String name, Format format, List<Field> columns, boolean header, Map<String, Digits> digits) {
            this(name, format, columns, header, digits, false);
        }

        public File withSample() {
            return new File(name, format, columns, header, digits, true);
        }

        public Compression compression() {
            return Compression.of(name);
        }

        public Digits digitsOf(Field column) {
            return digits.getOrDefault(column.name(), Digits.NONE);
        }

        public File withDigits(Map<String, Digits> measured) {
            return new File(name, format, columns, header, measured, sampled);
        }

        @Override
        public File file() {
            return this;
        }

        @Override
        public Output withFile(File other) {
            return other;
        }
    }

    /** Encodes rows for the files that their values name. The columns in the path are left out of the files. */
    record Parts(File file, List<PathPiece> path) implements Output {
        public Parts {
            path = List.copyOf(path);
        }

        @Override
        public Output withFile(File other) {
            return new Parts(other, path);
        }

        public boolean isInPath(int column) {
            return path.stream().anyMatch(piece -> piece.column() == column);
        }
    }
}
