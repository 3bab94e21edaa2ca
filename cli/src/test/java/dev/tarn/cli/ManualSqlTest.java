package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cli.print.PrintFormat;
import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.cli.print.Screen;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.SqlSession;
import dev.tarn.engine.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code sql} blocks in one session, beside a copy of the samples. What directly follows a block is checked: a
 * table against its last result, a {@code csv} block against all its results, and a {@code text} block against its messages.
 * One that starts with its file's name is for a console to run, as {@link ManualTest} does.
 */
class ManualSqlTest {
    private static final Pattern EXAMPLE = Pattern.compile(
            "```sql\n(?!-- \\S+\\.sql\n)(?<sql>(?s:.*?))```\n+(?:(?<table>(?:\\|.*\n)++)|```csv\n(?<csv>(?s:.*?))```|```text\n(?<text>(?s:.*?))```)?");
    private static final Engine ENGINE = new Engine(256 << 20);

    private final JobOptions options;

    ManualSqlTest(@TempDir Path folder) throws IOException {
        Samples.copyTo(folder.resolve("samples"));
        Path home = folder.resolve(".home");
        options = new JobOptions(
                folder,
                Settings.load(home, folder, Optional.empty()).withShellPaths(),
                Map.of(),
                2,
                folder.resolve(".spill"),
                home);
    }

    static Stream<ManualPage> pages() throws IOException {
        return ManualPage.all().stream().filter(page -> page.text().contains("```sql"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesGiveWhatThePageShows(ManualPage page) {
        var softly = new SoftAssertions();
        for (String sql : page.blocks("sql unrun")) {
            softly.assertThat(ENGINE.newJob("example.sql", sql, options)
                            .checkSyntax()
                            .diagnostics())
                    .as(sql)
                    .isEmpty();
        }
        try (var session = new SqlSession(options.spill())) {
            for (Matcher example = EXAMPLE.matcher(page.text()); example.find(); ) {
                check(example, session, softly);
            }
        }
        softly.assertAll();
    }

    private void check(Matcher example, SqlSession session, SoftAssertions softly) {
        String sql = example.group("sql");
        var printed = new ByteArrayOutputStream();
        PrintFormat format = example.group("table") == null ? PrintFormat.CSV : PrintFormat.MARKDOWN;
        JobReport report = ENGINE.newJob("<query>", sql, session, options)
                .run(format.encoding(), new ResultPrinter(format, Screen.ENDLESS, printed));
        String messages = report.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining("\n"));
        if (example.group("text") != null) {
            softly.assertThat(messages)
                    .as(sql)
                    .contains(example.group("text").lines().map(String::strip).toList());
            return;
        }
        softly.assertThat(messages).as(sql).isEmpty();
        String rows = printed.toString(UTF_8);
        if (example.group("csv") != null) {
            softly.assertThat(rows).as(sql).isEqualTo(example.group("csv"));
        } else if (example.group("table") != null) {
            softly.assertThat(cellsOf(rows.substring(rows.lastIndexOf("\n\n") + 1)))
                    .as(sql)
                    .isEqualTo(cellsOf(example.group("table")));
        }
    }

    /** Without padding, escapes and the rule under the header. */
    private static List<String> cellsOf(String table) {
        return table.strip()
                .lines()
                .filter(line -> !line.matches("(\\| *:?-{2,}:? *)+\\|"))
                .map(line -> line.replaceAll(" *(?<!\\\\)\\| *", "|").replaceAll("\\\\(\\p{Punct})", "$1"))
                .toList();
    }
}
