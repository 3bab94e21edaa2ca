package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.JobStatus;
import dev.tarn.cluster.job.Json;
import dev.tarn.engine.JobReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "job", description = "Submits, lists, shows, awaits and cancels a service's jobs.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobCommand {
    private static final String JSON = "Prints the service's JSON.";

    @Spec
    private CommandSpec command;

    private PrintWriter out() {
        return command.commandLine().getOut();
    }

    @Command(description = "Submits a script, and prints the job's id without waiting.")
    int submit(
            @Mixin ScriptArguments script,
            @Mixin JobArguments arguments,
            @Mixin FormatArgument format,
            @Mixin SubmitArguments submission,
            @Mixin ServiceArguments service) {
        ServiceClient client = service.client();
        out().println(submission.submit(script.read(), arguments, format.encoding(), client));
        return Main.DONE;
    }

    @Command(description = "Lists jobs, the newest first.")
    int list(
            @Mixin ServiceArguments service,
            @Option(names = "--state", paramLabel = "STATE", description = "Queued, Running or Ended.") @Nullable
                    JobState state,
            @Option(names = "--name", paramLabel = "TEXT", description = "What the name must contain.") @Nullable
                    String name,
            @Option(
                            names = "--top",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "How many at most. Default: 50.")
                    int top,
            @Option(names = "--json", description = JSON) boolean json) {
        Ranges.requirePositive(command, "--top", top);
        String filter = Stream.concat(
                        Stream.ofNullable(state).map(wanted -> "state eq '" + wanted.title() + "'"),
                        Stream.ofNullable(name).map(part -> "contains(name, '" + part.replace("'", "''") + "')"))
                .collect(Collectors.joining(" and "));
        List<JsonNode> jobs = service.client().list(filter, top);
        if (json) {
            out().println(Json.of(jobs).toPrettyString());
        } else {
            JobTable.print(jobs, out());
        }
        return Main.DONE;
    }

    @Command(description = "Shows a job as it is now.")
    int show(
            @Parameters(paramLabel = "ID") UUID id,
            @Mixin ServiceArguments service,
            @Option(names = "--json", description = JSON) boolean json) {
        ServiceClient client = service.client();
        JsonNode job = client.job(id);
        if (json) {
            out().println(job.toPrettyString());
            return Main.DONE;
        }
        JobTable.print(List.of(job), out());
        out().println();
        JobStatus status = client.status(id);
        status.waitingFor().map(Terminal::line).ifPresent(out()::println);
        if (status.state() == JobState.ENDED) {
            Summary.print(client.report(id), out());
        } else {
            status.progress().ifPresent(now -> out().println(ProgressBar.line(now, Integer.MAX_VALUE)));
        }
        return Main.DONE;
    }

    @Command(name = "wait", description = "Follows a job, and ends as tarn run would. Ctrl-C leaves the job running.")
    int await(@Parameters(paramLabel = "ID") UUID id, @Mixin ServiceArguments service, @Mixin Conclusion conclusion)
            throws InterruptedException {
        conclusion.prepare(Summary.Detail.ALL);
        return conclusion.await(service.client(), id);
    }

    @Command(description = "Cancels a job, which then publishes nothing.")
    int cancel(@Parameters(paramLabel = "ID") UUID id, @Mixin ServiceArguments service) {
        ServiceClient client = service.client();
        client.cancel(id);
        JobReport.Result result = client.status(id).result();
        command.commandLine()
                .getErr()
                .println(
                        switch (result) {
                            case CANCELLED -> "Cancelled.";
                            case NONE -> "It has been told to stop, but has not yet.";
                            case SUCCEEDED, FAILED ->
                                "It had already " + result.title().toLowerCase(Locale.ROOT) + ".";
                        });
        return Main.DONE;
    }
}
