package dev.tarn.benchmarks;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "memory",
        description =
                "Runs every operator and format on far more rows than fit, and fails on a wrong answer or a peak above 1.25 budgets.")
final class MemoryBenchmark implements Callable<Integer> {
    private static final double MOST_BUDGETS = 1.25;

    @Option(names = "--budget", description = "Tarn's --memory, in megabytes.")
    private long budget = 512;

    @Option(names = "--times", description = "The size of the input before compression, in budgets.")
    private double times = 10;

    @Option(names = "--text", description = "The length of each row's text.")
    private int textLength = 250;

    @Option(names = "--au", description = "Tarn's --au.")
    private int au = Runtime.getRuntime().availableProcessors();

    @Parameters(description = "A regular expression for the names of the trials to run.")
    private String names = ".*";

    @Override
    public Integer call() throws IOException, InterruptedException {
        NumberedRows data = NumberedRows.of((long) (times * (budget << 20)), textLength);
        Path root = data.prepare();
        Files.writeString(root.resolve("job.usql.java"), MemoryTrials.JAVA);
        System.out.println("trial                seconds   CPU s  peak MB  budgets");
        boolean allPassed = true;
        for (MemoryTrial trial : Iterables.concat(MemoryTrials.on(data), SqlMemoryTrials.on(data))) {
            if (trial.name().matches(names)) {
                allPassed &= passes(trial, root);
            }
        }
        return allPassed ? 0 : 1;
    }

    private boolean passes(MemoryTrial trial, Path root) throws IOException, InterruptedException {
        Path out = root.resolve("out");
        FileUtils.deleteDirectory(out.toFile());
        List<Measurement> runs = new ArrayList<>();
        for (MemoryTrial.Script script : trial.scripts()) {
            if (runs.stream().allMatch(Measurement::succeeded)) {
                runs.add(run(script, root));
            }
        }
        Measurement last = runs.get(runs.size() - 1);
        boolean right = trial.check().isRight(out, last);
        long peak = runs.stream().mapToLong(Measurement::peakBytes).max().orElseThrow();
        double budgets = (double) peak / (budget << 20);
        System.out.printf(
                "%-20s %7.1f %7.1f %8d %8.2f  %s%n",
                trial.name(),
                runs.stream().mapToDouble(Measurement::seconds).sum(),
                runs.stream().mapToDouble(Measurement::cpuSeconds).sum(),
                peak >> 20,
                budgets,
                !right ? "WRONG\n" + last.output() : budgets > MOST_BUDGETS ? "OVER" : "ok");
        FileUtils.deleteDirectory(out.toFile());
        return right && budgets <= MOST_BUDGETS;
    }

    private Measurement run(MemoryTrial.Script script, Path root) throws IOException, InterruptedException {
        script.preparing().accept(root);
        Files.writeString(root.resolve(script.fileName()), script.text());
        String tarn = Benchmarks.checkout().resolve("tarn").toString();
        return Measurement.ofAnyOutcome(
                root,
                new ProcessBuilder(
                        tarn, "run", script.fileName(), "--memory", budget + "m", "--au", String.valueOf(au)));
    }
}
