package dev.tarn.connectors.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.values.FieldPath;
import dev.tarn.connectors.values.Rebase;
import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The records in a range of a container file. The library's own reader takes a cut file for a shorter one, and its
 * codecs allocate as they please, so it decodes only the records.
 */
final class AvroFile implements Closeable {
    private static final int MARKER_BYTES = DataFileConstants.SYNC_SIZE;

    private final FileSource.Seekable content;
    private final Map<String, String> header;
    private final Schema schema;
    private final GenericDatumReader<Object> reader;
    private final AvroBlocks blocks;

    /** The header and every block end with it. */
    private final byte[] marker = new byte[MARKER_BYTES];

    private BoundedInputStream in;
    private long openedAt;
    private long end;
    private long recordsLeft;
    private @Nullable BinaryDecoder records;
    private @Nullable Object current;

    AvroFile(FileSource source) throws IOException {
        content = source.seekable();
        end = content.length();
        in = open(0);
        try {
            header = readHeader();
            String text = header.getOrDefault(DataFileConstants.SCHEMA, "");
            schema = UnreadableFile.inLibrary(() -> new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text));
            blocks = new AvroBlocks(header.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC), source);
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            IOUtils.closeQuietly(in);
            throw explained(e);
        }
        // The fast reader would instantiate classes that a file's schema names.
        GenericData data = new GenericData().setFastReaderEnabled(false);
        Rebase rebase = Rebase.of(header);
        reader = rebase.equals(Rebase.NONE)
                ? new GenericDatumReader<>(schema, schema, data)
                : new RebasingReader(schema, data, rebase);
    }

    private BoundedInputStream open(long offset) throws IOException {
        openedAt = offset;
        return BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(content.from(offset)))
                .get();
    }

    private long position() {
        return openedAt + in.getCount();
    }

    private Map<String, String> readHeader() throws IOException {
        if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw UnreadableFile.isNot("an Avro file");
        }
        BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
        Map<String, String> metadata = new HashMap<>();
        for (long entries = decoder.readMapStart(); entries > 0; entries = decoder.mapNext()) {
            for (long entry = 0; entry < entries; entry++) {
                metadata.put(readText(decoder), readText(decoder));
            }
        }
        decoder.readFixed(marker);
        byte[] last = new byte[MARKER_BYTES];
        content.read(content.length() - MARKER_BYTES, last, 0, MARKER_BYTES);
        if (!Arrays.equals(marker, last)) {
            throw new EOFException();
        }
        return metadata;
    }

    private String readText(BinaryDecoder decoder) throws IOException {
        return new String(IOUtils.readFully(in, readLength(decoder)), UTF_8);
    }

    private int readLength(BinaryDecoder decoder) throws IOException {
        long length = decoder.readLong();
        if (length < 0 || length > Math.min(Integer.MAX_VALUE, content.length() - position())) {
            throw UnreadableFile.damaged("a length in it is impossible");
        }
        return (int) length;
    }

    Schema schema() {
        return schema;
    }

    static String scaleNoteOf(String column) {
        return StoredDecimals.SCALE_NOTE + "." + column;
    }

    /** What Tarn noted of the decimals in the field that the name leads to, if it wrote the file. */
    @Nullable
    String scaleNote(String name) {
        List<String> fields = schema.getType() == Schema.Type.RECORD
                ? schema.getFields().stream().map(Schema.Field::name).toList()
                : List.of();
        return FieldPath.among(fields, name)
                .map(step -> header.get(scaleNoteOf(fields.get(step.index()))))
                .orElse(null);
    }

    /** Keeps to the blocks whose preceding marker starts in the split. */
    void narrowTo(VertexInput.Split split) throws IOException {
        end = Math.min(end, split.end());
        if (split.start() <= position() - MARKER_BYTES) {
            return;
        }
        in.close();
        in = open(split.start());
        byte[] latest = in.readNBytes(MARKER_BYTES);
        while (!Arrays.equals(latest, marker) && hasBlock()) {
            System.arraycopy(latest, 1, latest, 0, MARKER_BYTES - 1);
            IOUtils.readFully(in, latest, MARKER_BYTES - 1, 1);
        }
    }

    private boolean hasBlock() {
        return position() - MARKER_BYTES < end && position() < content.length();
    }

    boolean advance() throws IOException {
        try {
            while (recordsLeft == 0) {
                if (records != null && !records.isEnd()) {
                    throw UnreadableFile.damaged("a block holds more than its records");
                }
                if (!hasBlock()) {
                    return false;
                }
                readBlock();
            }
            BinaryDecoder block = requireNonNull(records);
            current = UnreadableFile.inLibrary(() -> reader.read(current, block));
            recordsLeft--;
            return true;
        } catch (IOException | AvroRuntimeException e) {
            throw explained(e);
        }
    }

    private void readBlock() throws IOException {
        BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
        recordsLeft = decoder.readLong();
        blocks.read(in, readLength(decoder));
        if (recordsLeft < 0 || !Arrays.equals(in.readNBytes(MARKER_BYTES), marker)) {
            throw UnreadableFile.damaged("a block is not laid out as its header says");
        }
        records = blocks.decode(records);
    }

    private static IOException explained(Exception failure) {
        Throwable cause = failure.getCause() instanceof FileSystemException wrapped ? wrapped : failure;
        return cause instanceof FileSystemException || cause instanceof UnreadableFile || cause instanceof EOFException
                ? (IOException) cause
                : UnreadableFile.damaged(cause.getMessage());
    }

    Object current() {
        return requireNonNull(current);
    }

    @Override
    public void close() throws IOException {
        try (blocks) {
            in.close();
        }
    }
}
