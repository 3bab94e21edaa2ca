package dev.tarn.engine.segment;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tarn.core.bytes.Bytes;
import java.nio.file.Path;
import java.util.List;

/** Some bytes of a file that is being joined. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(FileSpan.Literal.class),
    @JsonSubTypes.Type(FileSpan.Stored.class),
    @JsonSubTypes.Type(FileSpan.Rejects.class)
})
public sealed interface FileSpan {
    long length();

    /** One whose length is what it adds to the file. */
    sealed interface Exact extends FileSpan {
        Exact slice(long start, long count);
    }

    /** A head or a tail. */
    record Literal(Bytes bytes) implements Exact {
        @Override
        public long length() {
            return bytes.length();
        }

        @Override
        public Literal slice(long start, long count) {
            return new Literal(new Bytes((int) count).append(bytes.array(), (int) start, (int) count));
        }
    }

    /**
     * A range of a segment's file.
     *
     * @param folder as its {@link Placement} has it
     */
    record Stored(String folder, String file, long from, long length) implements Exact {
        /** If so, only the host knows where it is. */
        public boolean isKept() {
            return folder.equals(Placement.KEPT);
        }

        public Path path() {
            return Path.of(folder, file);
        }

        @Override
        public Stored slice(long start, long count) {
            return new Stored(folder, file, from + start, count);
        }
    }

    /** Blocks of bad rows, each after its length. They become CSV now that the lines before their split are known. */
    record Rejects(Stored blocks, long linesBefore) implements FileSpan {
        @Override
        public long length() {
            return blocks.length();
        }
    }

    static List<Stored> keptAmong(List<? extends FileSpan> spans) {
        return spans.stream()
                .map(span -> span instanceof Rejects rejects ? rejects.blocks() : span)
                .filter(Stored.class::isInstance)
                .map(Stored.class::cast)
                .filter(Stored::isKept)
                .toList();
    }
}
