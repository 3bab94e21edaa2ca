package dev.tarn.cli;

import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.executor.error.JobFailure;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Runs a script.")
final class RunCommand implements Callable<Integer> {
    /** Set by the launcher, since Java cannot ask whether standard error is a terminal. */
    private static final String TERMINAL_WIDTH = "tarn.terminal.columns";

    private static final long SECONDS_TO_TIDY_UP = 2;

    @Mixin
    private JobArguments arguments = new JobArguments();

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Writes the job's record as JSON, also after failure.")
    private @Nullable Path reportFile;

    @Override
    public Integer call() {
        if (reportFile != null) {
            ReportJson.checkWritable(reportFile);
        }
        Job job;
        try {
            job = arguments.newJob();
        } catch (JobFailure failure) {
            return conclude(JobReport.refused(arguments.au(), Diagnostic.error(failure.problem())));
        }
        var concluded = new CompletableFuture<Boolean>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            job.cancel();
            if (!concluded
                            .completeOnTimeout(false, SECONDS_TO_TIDY_UP, TimeUnit.SECONDS)
                            .join()
                    && exitWasCalled()) {
                arguments
                        .err()
                        .println(
                                "error: The script's own code called System.exit, so the job did not finish.\nThrow an exception there instead.");
                Runtime.getRuntime().halt(Main.FAILED);
            }
        }));
        try {
            return conclude(runWithProgress(job));
        } finally {
            concluded.complete(true);
        }
    }

    /** A signal ends the JVM by another way. */
    private static boolean exitWasCalled() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }

    private JobReport runWithProgress(Job job) {
        int columns = Integer.getInteger(TERMINAL_WIDTH, 0);
        if (columns <= 0) {
            return job.run();
        }
        try (var bar = new ProgressBar(arguments.err(), columns)) {
            bar.follow(job::progress);
            return job.run();
        }
    }

    private int conclude(JobReport report) {
        Summary.print(report, arguments.err());
        if (reportFile != null) {
            ReportJson.write(report, reportFile);
        }
        return report.result() == JobReport.Result.SUCCEEDED ? Main.DONE : Main.FAILED;
    }
}
