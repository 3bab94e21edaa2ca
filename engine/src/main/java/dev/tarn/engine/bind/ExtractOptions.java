package dev.tarn.engine.bind;

import dev.tarn.api.Extractor;
import dev.tarn.api.LineExtractor;
import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.ReadOptions;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What an EXTRACT's USING says: the format, and what becomes of bad rows. */
record ExtractOptions(Format format, ReadOptions reading, Optional<Expression> rejectsPath, long mostRejects) {
    private static final Map<String, Type> BAD_ROWS =
            Map.of("silent", Type.BOOL, "rejects", Type.STRING, "maxRejects", Type.LONG);
    private static final Map<String, Type> TEXT_ONLY =
            Map.of("skipFirstNRows", Type.INT, "header", Type.BOOL, "culture", Type.STRING);

    static ExtractOptions of(Expression syntax, PathBinder paths) {
        return FormatCall.of(syntax, "Extractors").map(call -> of(call, paths)).orElseGet(() -> {
            Expr instance =
                    UserOperatorBinder.instance(syntax, paths.constants(), Extractor.class, LineExtractor.class);
            boolean splits = UserOperatorBinder.plays(instance, LineExtractor.class, paths.constants());
            return new ExtractOptions(new Format.Custom(instance, splits), ReadOptions.STRICT, Optional.empty(), 0);
        });
    }

    private static ExtractOptions of(FormatCall call, PathBinder paths) {
        Map<String, Type> forText = new HashMap<>(BAD_ROWS);
        forText.putAll(TEXT_ONLY);
        Format format = call.isText()
                ? TextOptions.bind(call, forText, paths.constants())
                : call.bind(call.connectorAmong(Connectors.inputs()), BAD_ROWS, paths);
        return new ExtractOptions(
                format, reading(call), call.syntaxOf("rejects"), count(call, "maxRejects", Long.MAX_VALUE));
    }

    /** It does not yet name the rejects file. */
    private static ReadOptions reading(FormatCall call) {
        boolean rejects = call.syntaxOf("rejects").isPresent();
        boolean silent = call.bits("silent", 0) != 0;
        if (silent && rejects) {
            throw call.wrong(
                    "silent", "A bad row can be rejected or passed over silently, but not both.", "Remove silent:.");
        }
        if (!rejects && call.syntaxOf("maxRejects").isPresent()) {
            throw call.wrong("maxRejects", "There is no rejects file.", "Add rejects:\"/bad.csv\".");
        }
        ReadOptions.Header header = !call.isText() || call.bits("header", 0) == 0
                ? ReadOptions.Header.NONE
                : call.syntaxOf("delimiter").isPresent()
                        ? ReadOptions.Header.WITH_GIVEN_DELIMITER
                        : ReadOptions.Header.WITH_ANY_DELIMITER;
        return new ReadOptions((int) count(call, "skipFirstNRows", 0), header, silent, "");
    }

    private static long count(FormatCall call, String name, long byDefault) {
        long rows = call.bits(name, byDefault);
        if (rows < 0) {
            throw call.wrong(name, "The number of rows is negative.", "Use 0 or more.");
        }
        return rows;
    }
}
