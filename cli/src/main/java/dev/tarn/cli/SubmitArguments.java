package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Parallelism;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.ResultFormat;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The arguments of a job that is to run. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SubmitArguments {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--max-cost",
            paramLabel = "AMOUNT",
            description = "Stops the job, unpublished, when its bill reaches this.")
    private double maxCost = JobOptions.NO_LIMIT;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What a service calls the job. Default: the script's path.")
    private @Nullable String name;

    @Option(
            names = "--priority",
            paramLabel = "N",
            description = "In a service's queue, the lower goes first. Default: 1000.")
    private int priority = JobRequest.DEFAULT_PRIORITY;

    @Option(
            names = "--id",
            paramLabel = "UUID",
            description = "The job's id on a service, which runs it once however often it is sent.")
    private @Nullable UUID id;

    double maxCost() {
        Ranges.requirePositive(command, "--max-cost", maxCost);
        return maxCost;
    }

    /** A name or a priority does no harm here, but an id promises something that only a service keeps. */
    void checkFitsALocalRun() {
        if (id != null) {
            throw new ParameterException(command.commandLine(), "--id needs --on.");
        }
    }

    /** Returns the job's id. */
    UUID submit(Source source, JobArguments arguments, ResultFormat format, ServiceClient client) {
        Ranges.requirePositive(command, "--priority", priority);
        Parallelism parallelism = arguments.au().map(Parallelism::of).orElse(Parallelism.WHOLE_POOL);

        UUID job = id == null ? UUID.randomUUID() : id;
        boolean resubmitted = client.submit(
                job,
                new JobRequest(
                        name == null ? source.name() : name,
                        System.getProperty("user.name"),
                        source.language(),
                        source.text(),
                        source.codeBehind(),
                        format,
                        arguments.parameters(),
                        parallelism,
                        priority,
                        maxCost(),
                        Map.of()));
        if (resubmitted) {
            command.commandLine().getErr().println(describeEarlier(client.job(job)));
        }
        return job;
    }

    private static String describeEarlier(JsonNode job) {
        String outcome = switch (JobReport.Result.of(job.path("result").asText())) {
            case NONE -> "has not ended";
            case SUCCEEDED -> "succeeded";
            case FAILED -> "failed";
            case CANCELLED -> "was cancelled";
        };
        return "This is the earlier job with that id, which was submitted at "
                + Instant.parse(job.path("submitTime").asText()).truncatedTo(ChronoUnit.SECONDS) + " and " + outcome
                + ". To run the script again, give it a new --id.";
    }
}
