package dev.tarn.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.spill.BlockSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Blocks of bad rows on their way to a rejects file. A block is its file's name, and then for each row its line within
 * the split and its last three fields. The true line is known only once the split's start is.
 */
public final class RejectedRows {
    public static final String HEADER = "file,line,column,reason,text\r\n";

    /** What a spreadsheet could take for a formula, even in quotes; and an apostrophe, so that one can always be taken off. */
    private static final Pattern NEEDS_APOSTROPHE = Pattern.compile("'|\\s*+[-=+@＝＋－＠]");

    private final BlockSink sink;
    private final List<Unplaced> rows = new ArrayList<>();

    private record Unplaced(long line, List<String> fields) {}

    /** Its line counts from 1. */
    public record Row(String file, long line, String column, String reason, String text) {
        public String toCsv() {
            return quote(file) + "," + line + "," + quote(column) + "," + quote(reason) + "," + quote(text) + "\r\n";
        }
    }

    RejectedRows(BlockSink sink) {
        this.sink = sink;
    }

    void add(long line, String column, String reason, String text) {
        rows.add(new Unplaced(line, List.of(column, reason, text)));
    }

    void flush(String file) {
        if (rows.isEmpty()) {
            return;
        }
        Bytes block = appendSized(new Bytes(), file);
        rows.sort(Comparator.comparingLong(Unplaced::line));
        for (Unplaced row : rows) {
            block.appendWord(row.line(), Long.BYTES);
            row.fields().forEach(field -> appendSized(block, field));
        }
        rows.clear();
        sink.write(0, block.array(), block.length());
    }

    private static Bytes appendSized(Bytes block, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return block.appendWord(utf8.length, Integer.BYTES).append(utf8);
    }

    public static List<Row> rowsOf(byte[] block, long linesBefore) {
        ByteBuffer in = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        String file = takeSized(in);
        List<Row> rows = new ArrayList<>();
        while (in.hasRemaining()) {
            rows.add(new Row(file, linesBefore + in.getLong() + 1, takeSized(in), takeSized(in), takeSized(in)));
        }
        return rows;
    }

    private static String takeSized(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new String(text, UTF_8);
    }

    private static String quote(String text) {
        return (NEEDS_APOSTROPHE.matcher(text).lookingAt() ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
    }
}
