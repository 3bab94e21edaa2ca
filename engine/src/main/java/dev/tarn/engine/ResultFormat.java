package dev.tarn.engine;

import dev.tarn.core.arrow.ArrowOutput;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** How the vertices encode the rows of a script's queries. */
public enum ResultFormat {
    /** With a header and LF, and quotes only where they are needed. Null is nothing, and the empty string is {@code ""}. */
    CSV("text/csv"),
    TSV("text/tab-separated-values"),
    /** One object on each line. */
    JSON("application/x-ndjson"),
    /** An IPC stream. */
    ARROW("application/vnd.apache.arrow.stream");

    private final String mediaType;

    ResultFormat(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    /** Times with a zone are spelled in the given one. */
    Sink.File sinkFor(List<Field> columns, ZoneId zone) {
        return sinkFor(columns, zone, UnaryOperator.identity());
    }

    Sink.File sinkFor(List<Field> columns, ZoneId zone, UnaryOperator<Format> refinement) {
        Format format = switch (this) {
            case CSV -> TextFormat.CSV;
            case TSV -> new TextFormat('\t', true, null);
            case JSON -> new Format.Named("Json", Map.of());
            case ARROW -> ArrowOutput.FORMAT;
        };
        return new Sink.File("the result", refinement.apply(format.forSql(zone)), columns, true, Map.of());
    }

    /** Where a job that keeps its results in the folder has that of one query. They count from 1. */
    public Path fileIn(Path folder, int query) {
        return folder.resolve("query-" + query + "." + title());
    }

    /** In lower case. */
    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
