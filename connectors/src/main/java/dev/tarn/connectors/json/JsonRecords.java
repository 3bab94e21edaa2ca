package dev.tarn.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.executor.bytes.BulkInputStream;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.Findings;
import dev.tarn.executor.format.UnreadableFile;
import dev.tarn.executor.plan.Limits;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.text.Lines;
import dev.tarn.executor.text.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * Cuts a file into records. Where each is a line, any vertex can start anywhere, and a broken one spoils no other. In
 * an array, or where records take several lines, only a parser can tell where each ends, so one vertex reads them all.
 */
final class JsonRecords {
    private static final int TRIAL_BYTES = 64 << 10;

    private JsonRecords() {}

    interface Taker {
        /** The bytes are valid only during the call. Returns whether more records are wanted. */
        boolean take(long line, byte[] bytes, int from, int length) throws IOException;
    }

    static void read(FileSource source, Share.Split split, Findings findings, Taker taker) throws IOException {
        Utf8Input first;
        boolean lines;
        try (InputStream start = source.openStart()) {
            first = Utf8Input.of(start, UTF_8);
            lines = hasOneOnEachLine(first.stream().readNBytes(TRIAL_BYTES));
        }
        boolean splits = lines && !first.transcoded();
        findings.endAt(split.end(), 0);
        if (split.start() > 0 && !splits) {
            return;
        }
        // A line starts at the split only if a line break is before it.
        long offset = Math.max(0, split.start() - 1);
        try (InputStream in = source.open(offset)) {
            Utf8Input input = split.start() == 0 ? Utf8Input.of(in, UTF_8) : new Utf8Input(in, 0, false);
            if (lines) {
                var text = new Lines(
                        input.stream(),
                        offset + input.markBytes(),
                        source.workspace().tuning());
                long count = readLines(text, split.start() > 0, splits ? split.end() : Long.MAX_VALUE, taker);
                findings.endAt(split.end(), count);
            } else {
                readValues(new RecentBytes(input.stream()), taker);
            }
        }
    }

    /** Judges by the first value. If that is broken, it is most likely a bad line. */
    private static boolean hasOneOnEachLine(byte[] start) throws IOException {
        try (JsonParser parser = Jackson.FACTORY.createParser(start)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                return false;
            }
            int line = parser.currentTokenLocation().getLineNr();
            try {
                parser.skipChildren();
            } catch (JsonProcessingException e) {
                return parser.currentLocation().getByteOffset() < TRIAL_BYTES - 1
                        || parser.currentLocation().getLineNr() == line;
            }
            return parser.currentLocation().getLineNr() == line
                    && !(parser.nextToken() == JsonToken.START_OBJECT
                            && parser.currentTokenLocation().getLineNr() == line);
        } catch (JsonProcessingException e) {
            return true;
        }
    }

    /** Returns how many lines start before the end. */
    private static long readLines(Lines lines, boolean startsInside, long end, Taker taker) throws IOException {
        long before = startsInside && lines.advance() ? 1 : 0;
        boolean wanted = true;
        while (wanted && lines.nextOffset() < end && lines.advance()) {
            if (lines.isTooLong()) {
                throw tooLong();
            }
            wanted = taker.take(lines.count() - before - 1, lines.bytes(), lines.start(), lines.end() - lines.start());
        }
        return lines.count() - before;
    }

    private static void readValues(RecentBytes text, Taker taker) throws IOException {
        JsonParser parser = Jackson.FACTORY.createParser(text);
        try (parser) {
            boolean wanted = true;
            while (wanted && parser.nextToken() != null) {
                boolean bracketsRecords = parser.currentToken() == JsonToken.END_ARRAY
                        || (parser.currentToken() == JsonToken.START_ARRAY
                                && parser.getParsingContext().getParent().inRoot());
                if (!bracketsRecords) {
                    JsonLocation start = parser.currentTokenLocation();
                    text.forgetBefore(start.getByteOffset());
                    parser.skipChildren().finishToken();
                    int length = (int) (parser.currentLocation().getByteOffset() - start.getByteOffset());
                    wanted = taker.take(
                            start.getLineNr() - 1, text.kept.array(), text.indexOf(start.getByteOffset()), length);
                }
            }
        } catch (JsonProcessingException e) {
            JsonLocation place = Objects.requireNonNullElse(e.getLocation(), parser.currentTokenLocation());
            throw new UnreadableFile(
                    "it is not valid JSON at line " + place.getLineNr() + ", column " + place.getColumnNr() + ": "
                            + Jackson.reason(e),
                    "Correct the file there. Only a file with one object on each line can be read past a mistake.");
        }
    }

    private static UnreadableFile tooLong() {
        return new UnreadableFile(
                "a record is longer than the limit of " + (Limits.ROW_BYTES >> 20) + " MB",
                "The file must hold one object on each line, or an array of objects.");
    }

    /** Keeps what the parser has read since the start of its record. */
    private static final class RecentBytes extends BulkInputStream {
        private final InputStream source;
        private final Bytes kept = new Bytes();
        private long keptFrom;

        RecentBytes(InputStream source) {
            this.source = source;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (kept.length() > Limits.ROW_BYTES + TRIAL_BYTES) {
                throw tooLong();
            }
            int count = source.read(target, offset, length);
            kept.appendExactly(target, offset, Math.max(0, count));
            return count;
        }

        int indexOf(long offset) {
            return (int) (offset - keptFrom);
        }

        void forgetBefore(long offset) {
            int forgotten = indexOf(offset);
            if (forgotten > TRIAL_BYTES) {
                System.arraycopy(kept.array(), forgotten, kept.array(), 0, kept.length() - forgotten);
                kept.setLength(kept.length() - forgotten);
                keptFrom = offset;
            }
        }
    }
}
