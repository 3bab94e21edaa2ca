package dev.tarn.engine.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.functions.sql.bind.Binder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * A target for {@code fuzz/run}, for the small languages inside SQL's strings. A call gives a value or blames its arguments, and
 * a value that was cast from text is read back from its own. The first byte chooses the call, and a line break parts its arguments.
 */
public final class SqlTextFuzzer {
    private static final Binder BINDER = new Binder("Europe/Oslo", () -> 0, Site.NONE);

    private record Reading(String seed, BiConsumer<Expr, Expr> check) {}

    private static final List<Reading> READINGS = List.of(
            cast("DECIMAL(30,4)", "-1_2.5e3"),
            cast("HUGEINT", "0x7f"),
            cast("DATE", "0044-03-15 (BC)"),
            cast("TIME", "13:02:03.5"),
            cast("TIMESTAMPTZ", "2021-03-28T02:30:00.5 America/Lima"),
            cast("INTERVAL", "1 year 2.5 days -03:04:05 ago"),
            cast("BLOB", "a\\xFF"),
            cast("UUID", "{00112233-4455-6677-8899-aabbccddeeff}"),
            cast("STRUCT(a VARCHAR[], b MAP(INTEGER, DOUBLE))", "{'a': [x, 'y\\'', NULL], b: {1=2.5}}"),
            call("regexp_extract_all", "aé12 b\n(?i)(?P<n>[a-c\\pL]+?)\\d{1,3}|\\b.$"),
            call("ilike", "Straße\ns_r%E"),
            call("json_extract", "{\"a\": [1.5e3, {\"b\": \"\\u00e9\"}]}\n$.a[#-1].\"b\""),
            call("from_json", "{\"a\": [1, null]}\n{\"a\": [\"INTEGER\"]}"),
            call("strptime", "Mon 4 Mar 2019 1:02 PM +0100\n%a %-d %b %Y %I:%M %p %z"),
            call("printf", "%-8.3s %1$5s\nx"),
            call("format", "{0:*^9} {{}}\nx"));

    private SqlTextFuzzer() {}

    private static Reading cast(String typeName, String seed) {
        Type type = SqlTypes.parse(typeName);
        return new Reading(
                seed,
                (text, unused) -> unlessRefused(() -> BINDER.cast(BINDER.cast(text, type), Type.STRING))
                        .ifPresent(spelled -> assertThat(
                                        unlessRefused(() -> BINDER.cast(BINDER.cast(spelled, type), Type.STRING))
                                                .map(Expr.Constant::text))
                                .contains(spelled.text())));
    }

    private static Reading call(String function, String seed) {
        return new Reading(seed, (first, second) -> unlessRefused(() -> BINDER.call(function, first, second)));
    }

    private static Optional<Expr.Constant> unlessRefused(Supplier<Expr> binding) {
        try {
            Expr bound = binding.get();
            return Optional.of(
                    bound instanceof Expr.Constant value
                            ? value
                            : ExpressionCompiler.evaluate(bound, new EvaluationContext(0, 0)));
        } catch (JobFailure refusal) {
            assertThat(refusal.problem().fault()).as(refusal.getMessage()).isEqualTo(Problem.Fault.USER);
            return Optional.empty();
        }
    }

    /** Writes seeds to a folder. */
    public static void main(String[] folder) throws IOException {
        for (int index = 0; index < READINGS.size(); index++) {
            Files.writeString(
                    Path.of(folder[0], "seed" + index),
                    (char) index + READINGS.get(index).seed());
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length > 0) {
            String text = new String(input, 1, input.length - 1, UTF_8);
            READINGS.get(Math.floorMod(input[0], READINGS.size()))
                    .check()
                    .accept(
                            Expr.Constant.of(StringUtils.substringBefore(text, '\n')),
                            Expr.Constant.of(StringUtils.substringAfter(text, '\n')));
        }
    }
}
