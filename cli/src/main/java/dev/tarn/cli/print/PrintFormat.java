package dev.tarn.cli.print;

import dev.tarn.engine.ResultFormat;
import java.util.Locale;

/** The values of {@code --format}. */
public enum PrintFormat {
    TABLE(ResultFormat.CSV),
    CSV(ResultFormat.CSV),
    TSV(ResultFormat.TSV),
    JSON(ResultFormat.JSON),
    MARKDOWN(ResultFormat.CSV),
    ARROW(ResultFormat.ARROW);

    private final ResultFormat encoding;

    PrintFormat(ResultFormat encoding) {
        this.encoding = encoding;
    }

    /** That of the rows which it prints. */
    public ResultFormat encoding() {
        return encoding;
    }

    /** The one that prints such rows as they are. */
    public static PrintFormat of(ResultFormat encoding) {
        return valueOf(encoding.name());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
