package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.connectors.values.Rebase;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** The metadata at a file's end. */
record Footer(Supplier<Shape.Struct> root, List<Group> groups) {
    static final String MAGIC = "PAR1";
    static final int VERSION = 1;
    static final String UNREADABLE = "its footer cannot be read";

    /** The number of their field in {@code FileMetaData}. */
    private static final int ROW_GROUPS = 4;

    private static final String MAGIC_IF_ENCRYPTED = "PARE";

    /** The metadata's length, and the magic again. */
    private static final int TRAILER_BYTES = Integer.BYTES + 4;

    /** The planner and each split of a file need its footer, and decoding one can take longer than reading the split. */
    private static final Cache<InputFile, Footer> RECENT = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(16)
            .softValues()
            .build();

    /** Which calendars the file's metadata says that its dates and times are in. */
    record Rebases(Rebase usual, Rebase int96) {
        static final Rebases NONE = new Rebases(Rebase.NONE, Rebase.NONE);
    }

    /** Throws {@link Damage} if the schema is not one. */
    Shape.Struct shape() {
        return root.get();
    }

    /** Callers share the result, and must not change it. */
    static Footer of(InputFile file, FileSource.Seekable content) throws IOException {
        Footer footer = RECENT.getIfPresent(file);
        if (footer == null) {
            footer = read(content);
            RECENT.put(file, footer);
        }
        return footer;
    }

    static Footer read(FileSource.Seekable content) throws IOException {
        long trailerStart = Math.max(0, content.length() - TRAILER_BYTES);
        byte[] trailer = content.range(trailerStart, content.length()).readAllBytes();
        String end = new String(trailer, ISO_8859_1);
        if (end.endsWith(MAGIC_IF_ENCRYPTED)) {
            throw new UnreadableFile("it is encrypted", "Write a copy without encryption.");
        }
        if (trailer.length < TRAILER_BYTES || !end.endsWith(MAGIC)) {
            boolean startsWell = MAGIC.startsWith(new String(
                    content.range(0, Math.min(MAGIC.length(), content.length())).readAllBytes(), ISO_8859_1));
            throw startsWell ? new EOFException() : UnreadableFile.isNot("a Parquet file");
        }
        int length = Words.getInt(trailer, 0);
        if (length < 0 || length > trailerStart - MAGIC.length()) {
            throw UnreadableFile.damaged("its footer is longer than the file");
        }
        byte[] metadata = new byte[length];
        content.read(trailerStart - length, metadata, 0, length);
        try {
            return decode(metadata);
        } catch (IOException | ParquetRuntimeException | Damage e) {
            throw UnreadableFile.damaged(UNREADABLE);
        }
    }

    /** The library reads all but the row groups, in whose place it is given an empty list. */
    private static Footer decode(byte[] metadata) throws IOException {
        CompactInput in = CompactInput.ofFooter(metadata, 0);
        var fields = new CompactStruct(in);
        while (fields.next() && fields.id() != ROW_GROUPS) {
            fields.skip();
        }
        var others = new Bytes().appendExactly(metadata, 0, in.position());
        List<Group> groups = new ArrayList<>();
        for (int left = fields.readList(); left > 0; left--) {
            groups.add(new Group(in, metadata));
        }
        others.appendByte(CompactInput.STRUCT).appendExactly(metadata, in.position(), metadata.length - in.position());
        FileMetaData rest = UnreadableFile.inLibrary(
                () -> Util.readFileMetaData(new ByteArrayInputStream(others.array(), 0, others.length())));
        if (groups.isEmpty() && rest.getNum_rows() > 0) {
            throw new IOException("a required field is missing");
        }
        Map<String, String> notes = new HashMap<>();
        Stream.ofNullable(rest.getKey_value_metadata())
                .flatMap(List::stream)
                .forEach(note -> notes.put(note.getKey(), Objects.requireNonNullElse(note.getValue(), "")));
        var rebases = new Rebases(Rebase.of(notes), Rebase.ofInt96(notes));
        return new Footer(Suppliers.memoize(() -> Shapes.of(rest.getSchema(), rebases)), groups);
    }

    /** As the metadata of a file that has nothing else, which is the least that the library writes. */
    static Bytes encode(RowGroup group) {
        Bytes grown = encode(new FileMetaData(VERSION, List.of(), group.getNum_rows(), List.of(group)));
        return new Bytes(grown.length()).append(grown);
    }

    static RowGroup decodeGroup(Bytes encoded) {
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(encoded.array(), 0, encoded.length()))
                    .getRow_groups()
                    .get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Bytes encode(FileMetaData metadata) {
        var bytes = new Bytes();
        try {
            Util.writeFileMetaData(metadata, bytes.asStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    static Bytes withTrailer(Bytes metadata) {
        return metadata.appendWord(metadata.length(), Integer.BYTES).append(MAGIC);
    }
}
