package dev.tarn.engine.sql.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Counts how Tarn's answers to DuckDB's or Spark's query tests compare with DuckDB's.
 *
 * <pre>
 * mvn test -pl engine -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=OutsideSuitesTest \
 *     -Dtarn.suite=/path/to/duckdb/test/sql -Dtarn.parts=subquery,window
 * </pre>
 *
 * <p>The parts are folders or files of the suite. Each file's findings are kept under {@code target/findings}, or {@code
 * -Dtarn.findings}, with a line for each query. A later run repeats only those that were not settled, so delete them to repeat all.
 * {@code -Dtarn.seconds} is the time limit for a query.
 */
@EnabledIfSystemProperty(named = "tarn.suite", matches = ".+")
class OutsideSuitesTest {
    private static final int MOST_CAUSES = 10;

    @Test
    void noQueryCrashes() throws IOException, SQLException {
        Path suite = Path.of(System.getProperty("tarn.suite"));
        Path kept =
                Path.of(System.getProperty("tarn.findings", "target/findings")).resolve(suite.getFileName());
        List<Finding> all = new ArrayList<>();
        for (String part : System.getProperty("tarn.parts", ".").split(",", -1)) {
            List<Finding> findings = new ArrayList<>();
            for (Path file : scriptsUnder(suite.resolve(part))) {
                findings.addAll(run(file, kept.resolve(suite.relativize(file) + ".tsv")));
            }
            report(part, findings);
            all.addAll(findings);
        }
        assertThat(all)
                .isNotEmpty()
                .filteredOn(finding -> finding.verdict() == Verdict.CRASH)
                .isEmpty();
    }

    private static List<Path> scriptsUnder(Path part) throws IOException {
        try (Stream<Path> files = Files.walk(part)) {
            return files.map(Path::normalize)
                    .filter(path -> path.toString().matches(".*\\.(test|sql)"))
                    .sorted()
                    .toList();
        }
    }

    /** What fuzzers found is left out. */
    private static List<Finding> run(Path file, Path kept) throws IOException, SQLException {
        List<Finding> earlier = Files.exists(kept)
                ? Files.readAllLines(kept).stream().map(Finding::parse).toList()
                : List.of();
        if (Files.exists(kept)
                && earlier.stream().allMatch(finding -> finding.verdict().isSettled())) {
            return earlier;
        }
        String script = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        List<String> statements = file.toString().endsWith(".test")
                ? LogicScripts.statementsOf(script)
                : SparkScripts.statementsOf(script);
        if (script.toLowerCase(Locale.ROOT).matches("(?s).*(fuzz|sqlsmith|sqlancer).*")
                || file.toString().contains("fuzz")) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>();
        Path folder = Files.createTempDirectory("suite");
        try (var replay = new Replay(new Sandbox(folder))) {
            for (String statement : statements) {
                int number = findings.size();
                if (!Replay.isQuery(statement)) {
                    replay.prepare(statement);
                } else if (number < earlier.size()
                        && earlier.get(number).verdict().isSettled()) {
                    findings.add(earlier.get(number));
                } else {
                    findings.add(replay.compare(statement));
                }
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        PathUtils.createParentDirectories(kept);
        Files.write(kept, findings.stream().map(Finding::line).toList());
        return findings;
    }

    private static void report(String part, List<Finding> findings) {
        Map<Verdict, Long> counts =
                findings.stream().collect(Collectors.groupingBy(Finding::verdict, TreeMap::new, Collectors.counting()));
        System.out.println(part + ": " + findings.size() + " queries " + counts);
        findings.stream()
                .filter(finding -> finding.verdict() == Verdict.TARN_REFUSES)
                .collect(Collectors.groupingBy(Finding::cause, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_CAUSES)
                .forEach(cause -> System.out.printf("%6d %s%n", cause.getValue(), cause.getKey()));
    }
}
