package dev.tarn.cli;

import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.cluster.client.RemoteJob;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.StandardStreams;
import dev.tarn.engine.advice.SerialTime;
import dev.tarn.engine.report.ReportJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Shows a job's progress and its end, and writes the files that were asked for, wherever it ran. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Conclusion {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Writes the job's record as JSON, also after failure.")
    private @Nullable Path reportFile;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "Writes the job's graph, timeline and first rows as one web page.")
    private @Nullable Path profileFile;

    @Mixin
    private FormatArgument format = new FormatArgument();

    private Summary.Detail detail = Summary.Detail.ALL;
    private Optional<SerialTime.Stopwatch> stopwatch = Optional.empty();

    FormatArgument format() {
        return format;
    }

    private Optional<ReportFile> report() {
        return Optional.ofNullable(reportFile).map(file -> new ReportFile("--report", file));
    }

    private Optional<ReportFile> profile() {
        return Optional.ofNullable(profileFile).map(file -> new ReportFile("--profile", file));
    }

    boolean wantsProfile() {
        return profileFile != null;
    }

    /** Comes before the job, which must not run if its end cannot be told. */
    void prepare(Summary.Detail wanted) {
        detail = wanted;
        report().ifPresent(ReportFile::checkWritable);
        profile().ifPresent(ReportFile::checkWritable);
    }

    /** Comes just before a job that runs in this process. */
    void startStopwatch() {
        stopwatch = report().map(wanted -> new SerialTime.Stopwatch());
    }

    /** Each of these returns the exit status. */
    int conclude(JobReport report, Supplier<String> html) {
        int status = conclude(report);
        profile().ifPresent(file -> file.write(report, html.get()));
        return status;
    }

    int conclude(JobReport report) {
        Optional<SerialTime> serial =
                stopwatch.filter(local -> !report.remote()).map(watch -> watch.of(report));
        Summary.print(report, detail, command.commandLine().getErr());
        report().ifPresent(file ->
                file.write(report, ReportJson.write(report, serial).toPrettyString() + "\n"));
        return report.result() == JobReport.Result.SUCCEEDED ? Main.DONE : Main.FAILED;
    }

    int await(ServiceClient client, UUID id) throws InterruptedException {
        var job = new RemoteJob(client, id);
        JobReport report;
        try (ProgressBar bar = ProgressBar.on(command.commandLine().getErr(), job::progress, Optional::empty)) {
            report = job.await(bar::say);
        }
        return conclude(report.results().isEmpty() ? report : printed(report, client, id), () -> client.profile(id));
    }

    /** Returns the report, as a failure if its results could not be printed. */
    private JobReport printed(JobReport report, ServiceClient client, UUID id) {
        format.follow(RequestJson.resultFormat(client.job(id)));
        ResultPrinter printer = format.newPrinter();
        try {
            for (int index = 0; index < report.results().size(); index++) {
                int query = index + 1;
                printer.read(report.results().get(index), () -> client.result(id, query));
            }
        } catch (IOException e) {
            if (!StandardStreams.isClosedPipe(e)) {
                String fix =
                        "Discard what was printed. The job succeeded, and this prints its rows again: tarn job wait "
                                + id;
                return report.failedWith(Diagnostic.error(
                        JobFailure.io("print the job's rows", e, fix).problem()));
            }
        }
        return report;
    }
}
