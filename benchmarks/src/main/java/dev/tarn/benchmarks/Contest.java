package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** Runs contestants in turn, and insists that all their answers are equal. */
final class Contest {
    private Contest() {}

    interface Program {
        Measurement run(Path folder) throws IOException, InterruptedException;
    }

    record Contestant(Workload workload, int runs, Program program) {}

    /** The median time, and the highest peak of memory. */
    record Result(double seconds, long peakBytes, long outputBytes, String answer) {}

    /** Its time is its whole process. */
    static Contestant tarn(Workload workload, String memory, int runs, String... options) {
        return tarnOf(Benchmarks.checkout(), workload, runs, ArrayUtils.addAll(options, "--memory", memory));
    }

    static Contestant tarnOf(Path checkout, Workload workload, int runs, String... options) {
        return new Contestant(workload, runs, folder -> runTarnOf(checkout, folder, workload.usql(), options));
    }

    static Measurement runTarn(Path folder, String script, String... options) throws IOException, InterruptedException {
        return runTarnOf(Benchmarks.checkout(), folder, script, options);
    }

    static Measurement runSql(Path folder, String script, String... options) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("job.sql"), script);
        return Measurement.of(
                folder,
                List.of(ArrayUtils.insert(
                        0, options, Benchmarks.checkout().resolve("tarn").toString(), "run", "job.sql")));
    }

    /** Its last line is the seconds of its statements alone. */
    static Measurement runDuckDb(Path folder, String sql) throws IOException, InterruptedException {
        return Measurement.of(
                folder,
                List.of(
                        Measurement.java(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DuckDbRunner.class.getName(),
                        sql));
    }

    private static Measurement runTarnOf(Path checkout, Path folder, String script, String... options)
            throws IOException, InterruptedException {
        Files.writeString(folder.resolve("job.usql"), script);
        return Measurement.of(
                folder,
                List.of(ArrayUtils.insert(0, options, checkout.resolve("tarn").toString(), "run", "job.usql")));
    }

    /** Its time is its statement alone, since a JVM's start is not its fault. */
    static Contestant duckDb(Workload workload, int runs) {
        return duckDb(workload, workload.duckDbSql(), runs);
    }

    static Contestant duckDb(Workload workload, String sql, int runs) {
        return new Contestant(workload, runs, folder -> {
            Measurement process = runDuckDb(folder, sql);
            return process.withSeconds(Double.parseDouble(process.lastLine()));
        });
    }

    /** Returns a result for each. */
    static List<Result> run(List<Contestant> contestants) throws IOException, InterruptedException {
        List<List<Result>> runs = Stream.<List<Result>>generate(ArrayList::new)
                .limit(contestants.size())
                .toList();
        int rounds = contestants.stream().mapToInt(Contestant::runs).max().orElse(0);
        for (int round = 0; round < rounds; round++) {
            for (int index = 0; index < contestants.size(); index++) {
                if (round < contestants.get(index).runs()) {
                    runs.get(index).add(runOnce(contestants.get(index)));
                }
            }
        }
        Set<String> answers =
                runs.stream().flatMap(List::stream).map(Result::answer).collect(Collectors.toSet());
        if (answers.size() != 1) {
            throw new IllegalStateException("The answers differ: " + answers);
        }
        return runs.stream().map(Contest::summarise).toList();
    }

    private static Result runOnce(Contestant contestant) throws IOException, InterruptedException {
        Path folder = contestant.workload().prepare();
        Measurement measured = contestant.program().run(folder);
        Path output = folder.resolve(contestant.workload().output());
        var result = new Result(
                measured.seconds(),
                measured.peakBytes(),
                Files.size(output),
                contestant.workload().answerIn(output));
        Files.delete(output);
        return result;
    }

    private static Result summarise(List<Result> runs) {
        Result median = runs.stream()
                .sorted(Comparator.comparingDouble(Result::seconds))
                .toList()
                .get(runs.size() / 2);
        long peak = runs.stream().mapToLong(Result::peakBytes).max().orElseThrow();
        return new Result(median.seconds(), peak, median.outputBytes(), median.answer());
    }
}
