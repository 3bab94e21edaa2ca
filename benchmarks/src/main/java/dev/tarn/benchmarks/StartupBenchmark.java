package dev.tarn.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "startup",
        description =
                "Times a three-line script beside a new JVM that only makes one Calcite plan, and small queries of SQL, cold and in the shell.")
final class StartupBenchmark implements Callable<Integer> {

    private static final int SHELL_WARM_UPS = 20;

    /** Its output holds the answer. */
    private record Query(String title, String sql, String answer) {}

    @Option(names = "--runs", description = "Runs of each, in turn. The median counts.")
    private int runs = 21;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var script = new ThreeLineScript();
        Path folder = script.prepare();
        Files.writeString(folder.resolve("job.usql"), script.usql());
        Files.deleteIfExists(folder.resolve("calcite.jsa"));
        Measurement.of(folder, bareCalcite("-XX:DumpLoadedClassList=calcite.list"));
        Measurement.of(
                folder,
                bareCalcite(
                        "-Xshare:dump", "-XX:SharedClassListFile=calcite.list", "-XX:SharedArchiveFile=calcite.jsa"));
        List<Measurement> tarnRuns = new ArrayList<>();
        List<Measurement> calciteRuns = new ArrayList<>();
        String trips = Benchmarks.checkout()
                .resolve("samples/data/trips/*.csv.gz")
                .toString()
                .replace("'", "''");
        Map<Query, List<Measurement>> queries = new LinkedHashMap<>();
        queries.put(
                new Query("SQL, the same", "SELECT name FROM 'in.csv' AS t(id, name) WHERE id > 1", "birch"),
                new ArrayList<>());
        queries.put(
                new Query(
                        "SQL, top five",
                        "SELECT city, count(*) FROM '" + trips + "' GROUP BY ALL ORDER BY 2 DESC LIMIT 5",
                        "Oslo"),
                new ArrayList<>());
        for (int round = 0; round < runs; round++) {
            tarnRuns.add(Measurement.of(
                    folder, List.of(Benchmarks.checkout().resolve("tarn").toString(), "run", "job.usql")));
            calciteRuns.add(Measurement.of(folder, bareCalcite("-XX:SharedArchiveFile=calcite.jsa")));
            for (Map.Entry<Query, List<Measurement>> query : queries.entrySet()) {
                query.getValue()
                        .add(Measurement.of(
                                folder,
                                List.of(
                                        Benchmarks.checkout().resolve("tarn").toString(),
                                        "sql",
                                        query.getKey().sql())));
            }
        }
        if (!script.answerIn(folder.resolve(script.output())).equals("birch")) {
            throw new IllegalStateException("The script gave the wrong answer.");
        }
        Measurement tarn = Measurement.median(tarnRuns);
        Measurement calcite = Measurement.median(calciteRuns);
        System.out.printf("Tarn          %.2f s  %.2f CPU s%n", tarn.seconds(), tarn.cpuSeconds());
        System.out.printf("Bare Calcite  %.2f s  %.2f CPU s%n", calcite.seconds(), calcite.cpuSeconds());
        System.out.printf(
                "Ratio         %.2f    %.2f%n",
                tarn.seconds() / calcite.seconds(), tarn.cpuSeconds() / calcite.cpuSeconds());
        for (Map.Entry<Query, List<Measurement>> query : queries.entrySet()) {
            report(query.getKey(), Measurement.median(query.getValue()), tarn, folder);
        }
        return 0;
    }

    private void report(Query query, Measurement cold, Measurement usql, Path folder)
            throws IOException, InterruptedException {
        if (!cold.output().contains(query.answer())) {
            throw new IllegalStateException("The query gave the wrong answer:\n" + cold.output());
        }
        List<Double> shell = WarmShell.times(folder, query.sql(), query.answer(), SHELL_WARM_UPS + runs);
        double warm = shell.stream().skip(SHELL_WARM_UPS).sorted().toList().get(runs / 2);
        System.out.printf(
                "%s %.2f s  %.2f CPU s, %.2f times U-SQL. In the shell %.0f ms at first, then %.0f ms, and %.0f ms once warm.%n",
                query.title(),
                cold.seconds(),
                cold.cpuSeconds(),
                cold.seconds() / usql.seconds(),
                shell.get(0) * 1e3,
                shell.get(1) * 1e3,
                warm * 1e3);
    }

    /** With the same single jar and JVM options as Tarn, and an archive of its own classes. */
    private static List<String> bareCalcite(String... archiveOptions) {
        String classPath = Benchmarks.checkout().resolve("cli/target/launcher/tarn.jar")
                + File.pathSeparator
                + Benchmarks.checkout().resolve("benchmarks/target/launcher/benchmarks.jar");
        List<String> command = new ArrayList<>(
                List.of(Measurement.java(), "@" + Benchmarks.checkout().resolve("cli/src/dist/lib/jvm.options")));
        command.addAll(List.of(archiveOptions));
        command.addAll(List.of("-cp", classPath, BareCalcite.class.getName()));
        return command;
    }
}
