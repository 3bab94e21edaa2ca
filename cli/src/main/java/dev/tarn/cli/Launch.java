package dev.tarn.cli;

import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.cli.print.Screen;
import dev.tarn.cli.shell.PathCompleter;
import dev.tarn.cli.shell.Shell;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.page.Profile;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Language;
import dev.tarn.engine.StandardStreams;
import dev.tarn.spark.host.SparkEngine;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs one script where its arguments say: here, on Spark or on a service. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Launch {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private JobArguments arguments = new JobArguments();

    @Mixin
    private MachineArguments machine = new MachineArguments();

    @Mixin
    private SubmitArguments submission = new SubmitArguments();

    @Mixin
    private ServiceArguments service = new ServiceArguments();

    @Mixin
    private Conclusion conclusion = new Conclusion();

    /** Returns the exit status. */
    int run(Supplier<Source> script, Summary.Detail detail) throws InterruptedException {
        conclusion.prepare(detail);
        return service.isGiven() && service.sparkMaster().isEmpty() ? runOnService(script) : runHere(script);
    }

    /** Each statement that is typed is a job with these options. */
    int runShell(Summary.Detail detail) throws IOException {
        for (String option : List.of("--on", "--id", "--report", "--profile")) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new ParameterException(
                        command.commandLine(), "The shell does not take " + option + ". Give a query with it.");
            }
        }
        JobOptions options = options();
        Optional<Screen> screen = Screen.ofOutput();
        var setup = new Shell.Setup(
                options.home(),
                new PathCompleter(options.root(), machine.hasRoot()),
                conclusion.format().chosenFor(screen),
                screen.isPresent());
        try (var jobs = new ShellJobs(
                new Engine(machine.heapBytes()),
                options,
                detail,
                Main.of(command).takeStandardOutput(),
                command.commandLine().getErr())) {
            Shell.run(jobs, setup);
        }
        return Main.DONE;
    }

    private JobOptions options() {
        return arguments.applyTo(machine.options()).withMaxCost(submission.maxCost());
    }

    private int runHere(Supplier<Source> script) {
        submission.checkFitsALocalRun();
        JobOptions options;
        Source source;
        try {
            options = options();
            source = script.get();
        } catch (JobFailure failure) {
            return refuse(failure);
        }
        Optional<String> master = service.sparkMaster();
        return master.isPresent()
                ? runOnSpark(master.get(), source, options)
                : run(
                        new Engine(machine.heapBytes()),
                        source,
                        options.withStreams(source.streams(System.in, Main.of(command)::takeStandardOutput)));
    }

    private int runOnSpark(String master, Source source, JobOptions options) {
        SparkEngine spark;
        try {
            spark = SparkEngine.connect(master, arguments.au(), options, machine.config());
        } catch (JobFailure failure) {
            return refuse(failure);
        }
        try (spark) {
            return run(
                    spark.engine(),
                    source,
                    options.withAu(spark.au())
                            .withStreams(StandardStreams.unavailable(
                                    "a job on Spark has none", "Name a file, or run the job without --on.")));
        }
    }

    private int run(Engine engine, Source source, JobOptions options) {
        conclusion.startStopwatch();
        Job job = source.newJob(engine, options);
        if (conclusion.wantsProfile()) {
            job.keepDetails();
        }
        Optional<ResultPrinter> printer = source.language() == Language.SQL
                ? Optional.of(conclusion.format().newPrinter())
                : Optional.empty();

        try (var unused = new CancelOnExit(
                job::cancel, job::abandon, command.commandLine().getErr())) {
            JobReport ended =
                    ProgressBar.during(job, printer, command.commandLine().getErr());
            return conclusion.conclude(
                    ended,
                    () -> Profile.ofLocal(
                                    source.name(), source.text(), source.language(), options.parameters(), job, ended)
                            .toHtml());
        }
    }

    private int runOnService(Supplier<Source> script) throws InterruptedException {
        ServiceClient client;
        UUID id;
        try {
            client = service.client();
            id = submission.submit(script.get(), arguments, conclusion.format().encoding(), client);
        } catch (JobFailure failure) {
            return refuse(failure);
        }
        try (var unused = new CancelOnExit(
                () -> client.cancel(id), () -> {}, command.commandLine().getErr())) {
            command.commandLine().getErr().println("Submitted as " + client.pageOf(id));
            return conclusion.await(client, id);
        }
    }

    private int refuse(JobFailure failure) {
        int au = arguments.au().orElse(Runtime.getRuntime().availableProcessors());
        return conclusion.conclude(JobReport.refused(au, Diagnostic.error(failure.problem())));
    }
}
