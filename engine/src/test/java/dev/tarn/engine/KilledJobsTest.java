package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes insert into one table at once, and are killed at random moments. */
class KilledJobsTest {
    private static final int PROCESSES = 2;

    /** Each job inserts its number in two tables and writes it to a file. The number is printed once that has committed. */
    static final class Inserter {
        private Inserter() {}

        public static void main(String[] arguments) throws IOException {
            var sandbox = new Sandbox(Path.of(arguments[0]));
            Engine engine = RunMode.ONE_AU.newEngine();
            for (int number = Integer.parseInt(arguments[1]); ; number++) {
                String script = """
                        @n = SELECT * FROM (VALUES (%d)) AS v(n);
                        INSERT A SELECT * FROM @n;
                        INSERT B SELECT * FROM @n;
                        OUTPUT @n TO "out/%1$d.csv" USING Outputters.Csv();""".formatted(number);
                JobReport report = sandbox.job(engine, 1, script).run();
                System.out.println(report.diagnostics().isEmpty() ? number : Sandbox.messages(report.diagnostics()));
            }
        }
    }

    @Test
    void everyCommittedInsertLandsWholeAndNoOtherDoes(@TempDir Path folder) throws Exception {
        var sandbox = new Sandbox(folder);
        sandbox.succeed(RunMode.ONE_AU, "CREATE TABLE A(n int); CREATE TABLE B(n int);");
        List<String> confirmed = new ArrayList<>();
        var random = new SplittableRandom(1);
        for (int round = 0; round < Integer.getInteger("tarn.kills", 2); round++) {
            List<Process> processes = new ArrayList<>();
            try {
                while (processes.size() < PROCESSES) {
                    processes.add(start(folder, (round * PROCESSES + processes.size()) * 100_000));
                }
                for (int job = 0; job < 5; job++) {
                    for (Process process : processes) {
                        confirmed.add(process.inputReader().readLine());
                    }
                }
                Thread.sleep(random.nextInt(100));
            } finally {
                for (Process process : processes) {
                    process.destroyForcibly().waitFor();
                }
            }
        }

        sandbox.succeed(RunMode.ONE_AU, """
                OUTPUT A TO "a.csv" USING Outputters.Csv();
                OUTPUT B TO "b.csv" USING Outputters.Csv();
                OUTPUT (EXTRACT n int FROM "out/{*}.csv" USING Extractors.Csv()) TO "files.csv" USING Outputters.Csv();""");
        List<String> landed = sandbox.lines("a.csv");
        assertThat(landed).containsAll(confirmed).doesNotHaveDuplicates();
        assertThat(sandbox.lines("b.csv")).containsExactlyInAnyOrderElementsOf(landed);
        assertThat(sandbox.lines("files.csv")).containsExactlyInAnyOrderElementsOf(landed);
        assertThat(Sandbox.filesUnder(sandbox.root().resolve(".tarn/data")))
                .filteredOn(file -> file.endsWith(".parquet"))
                .hasSize(2 * landed.size());
    }

    private static Process start(Path folder, int firstNumber) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Inserter.class.getName(),
                        folder.toString(),
                        String.valueOf(firstNumber))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }
}
