package dev.tarn.executor.text;

import dev.tarn.executor.plan.Limits;
import dev.tarn.executor.plan.Tuning;
import java.io.IOException;
import java.io.InputStream;

/** The lines of UTF-8 text, as ranges of a buffer. */
public final class Lines {
    private final TextWindow window;
    private int start;
    private int end;
    private int next;
    private long count;

    /** The stream stands at {@code offset} in its file. */
    public Lines(InputStream utf8, long offset, Tuning tuning) {
        window = new TextWindow(utf8, offset, Math.max(Long.BYTES, tuning.readBytes()), "");
    }

    /** Moves to the next line, if there is one. A line that {@link #isTooLong} is cut short, and is the last. */
    public boolean advance() throws IOException {
        while (!isTooLong() && !(next == window.limit() && window.ended())) {
            start = next;
            end = start < window.limit() ? window.endOfLine(start) : start;
            int after = window.afterLineBreak(end);
            if (after >= 0 || isTooLong()) {
                next = Math.max(after, end);
                count++;
                return true;
            }
            window.slide(start);
            next = 0;
        }
        return false;
    }

    public boolean isTooLong() {
        return end - start > Limits.ROW_BYTES;
    }

    public byte[] bytes() {
        return window.bytes();
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Where in the file the next line starts. */
    public long nextOffset() {
        return window.offset() + next;
    }

    /** How many lines there have been. */
    public long count() {
        return count;
    }
}
