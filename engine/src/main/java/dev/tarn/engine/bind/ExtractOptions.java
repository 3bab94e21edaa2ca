package dev.tarn.engine.bind;

import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.ReadOptions;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What an EXTRACT's USING says: the format, and what becomes of bad rows. */
record ExtractOptions(Format format, FormatCall call) {
    private static final Map<String, Type> BAD_ROWS =
            Map.of("silent", Type.BOOL, "rejects", Type.STRING, "maxRejects", Type.LONG);
    private static final Map<String, Type> TEXT_ONLY =
            Map.of("skipFirstNRows", Type.INT, "header", Type.BOOL, "culture", Type.STRING);

    static ExtractOptions of(Expression syntax, PathBinder paths) {
        var call = new FormatCall(syntax, "Extractors");
        if (!call.isText()) {
            return new ExtractOptions(call.bind(call.connectorAmong(Connectors.inputs()), BAD_ROWS, paths), call);
        }
        Map<String, Type> own = new HashMap<>(BAD_ROWS);
        own.putAll(TEXT_ONLY);
        return new ExtractOptions(TextOptions.bind(call, own, paths.constants()), call);
    }

    ReadOptions reading(String rejects) {
        boolean silent = call.bits("silent", 0) != 0;
        if (silent && !rejects.isEmpty()) {
            throw call.wrong(
                    "silent", "A bad row can be rejected or passed over silently, but not both.", "Remove silent:.");
        }
        if (rejects.isEmpty() && call.syntaxOf("maxRejects").isPresent()) {
            throw call.wrong("maxRejects", "There is no rejects file.", "Add rejects:\"/bad.csv\".");
        }
        ReadOptions.Header header = !call.isText() || call.bits("header", 0) == 0
                ? ReadOptions.Header.NONE
                : call.syntaxOf("delimiter").isPresent()
                        ? ReadOptions.Header.WITH_GIVEN_DELIMITER
                        : ReadOptions.Header.WITH_ANY_DELIMITER;
        return new ReadOptions((int) count("skipFirstNRows", 0), header, silent, rejects);
    }

    Optional<Expression> rejectsPath() {
        return call.syntaxOf("rejects");
    }

    long mostRejects() {
        return count("maxRejects", Long.MAX_VALUE);
    }

    private long count(String name, long byDefault) {
        long rows = call.bits(name, byDefault);
        if (rows < 0) {
            throw call.wrong(name, "The number of rows is negative.", "Use 0 or more.");
        }
        return rows;
    }
}
