import dev.tarn.api.LineExtractor;
import dev.tarn.api.Reducer;
import dev.tarn.api.Row;
import dev.tarn.api.RowWriter;
import java.time.LocalDateTime;

/** The last column takes the rest of the line. */
class FixedWidth implements LineExtractor {
    private final int[] widths;

    public FixedWidth(int... widths) {
        this.widths = widths;
    }

    @Override
    public void extract(String line, RowWriter out) {
        int start = 0;
        for (int column = 0; column <= widths.length; column++) {
            int end = column < widths.length ? start + widths[column] : line.length();
            out.set(out.columns().get(column), line.substring(start, end).strip());
            start = end;
        }
        out.emit();
    }
}

class Sessions implements Reducer {
    private final int minutes;

    public Sessions(int minutes) {
        this.minutes = minutes;
    }

    @Override
    public void reduce(Iterable<Row> requests, RowWriter out) {
        LocalDateTime last = LocalDateTime.MIN;
        int pages = 0;
        for (Row request : requests) {
            LocalDateTime time = request.getDateTime("time");
            if (pages > 0 && time.isAfter(last.plusMinutes(minutes))) {
                out.set("end", last).set("pages", pages).emit();
                pages = 0;
            }
            if (pages++ == 0) {
                out.set("start", time);
            }
            last = time;
        }
        out.set("end", last).set("pages", pages).emit();
    }
}
