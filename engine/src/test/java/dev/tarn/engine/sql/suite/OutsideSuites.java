package dev.tarn.engine.sql.suite;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Counts how Tarn's answers to DuckDB's or Spark's query tests compare with DuckDB's.
 *
 * <p>The arguments are a folder for the findings, the suite's folder, and the folders or files in it to run. Each file's findings are
 * kept, a line for a query. A later run repeats only the queries that were not settled; delete the findings to repeat all.
 */
public final class OutsideSuites {
    private static final int MOST_CAUSES = 10;

    private OutsideSuites() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path kept = Path.of(arguments[0]);
        Path suite = Path.of(arguments[1]);
        for (String part : List.of(arguments).subList(2, arguments.length)) {
            List<Finding> findings = new ArrayList<>();
            try (Stream<Path> files = Files.walk(suite.resolve(part))) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(test|sql)"))
                        .sorted()
                        .toList()) {
                    findings.addAll(run(file, kept.resolve(suite.relativize(file) + ".tsv")));
                }
            }
            report(part, findings);
        }
    }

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
