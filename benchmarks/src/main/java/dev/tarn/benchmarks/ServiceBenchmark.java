package dev.tarn.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Futures;
import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.JobStatus;
import dev.tarn.cluster.job.Parallelism;
import dev.tarn.engine.CodeBehind;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Language;
import dev.tarn.engine.ResultFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "service",
        description = "Sends a service small jobs from many clients, while the headline job runs on its other AU.")
final class ServiceBenchmark implements Callable<Integer> {
    private static final int ROUNDS = 4;
    private static final int PARTS = 4;
    private static final long POLL_MILLIS = 100;

    /** A second run would write another stamp. */
    private static final String SMALL = """
            DECLARE EXTERNAL @job int = 0;
            @rows = EXTRACT n int FROM "small/in.csv" USING Extractors.Csv();
            @sum = SELECT SUM(n * @job) AS total FROM @rows;
            OUTPUT (SELECT total, Guid.NewGuid() AS stamp FROM @sum) TO "small/" + @job + ".csv" USING Outputters.Csv();""";

    private static final String RUNAWAY = """
            @rows = SELECT Regex.IsMatch(text, "^(.*a){40}b") AS found FROM (VALUES ("%s"), ("b")) AS t(text);
            OUTPUT @rows TO "small/runaway.csv" USING Outputters.Csv();""".formatted("a".repeat(80));

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--jobs", description = "Small jobs in all.")
    private int jobs = 1000;

    @Option(names = "--clients", description = "Each sends a job twice, waits for its end, and goes on to the next.")
    private int clients = 20;

    private final Queue<Double> statusMillis = new ConcurrentLinkedQueue<>();
    private final Map<Path, String> firstOutputs = new ConcurrentHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var heavy = new HeadlineQuery(ClickLog.standard(sizes.rows, PARTS), false);
        Path root = heavy.prepare();
        Path small = Files.createDirectories(root.resolve("small"));
        PathUtils.cleanDirectory(small);
        Files.writeString(small.resolve("in.csv"), "1\n2\n");
        try (var service = new ServedTarn(
                small.resolve("home"), "--root", root.toString(), "--slots", "2", "--memory", sizes.memory)) {
            System.out.println(" jobs  jobs/s  status ms: median   99%  slowest  cancel s  live heap MB  peak MB");
            for (int round = 0; round < ROUNDS; round++) {
                runRound(service, heavy, small, jobs * round / ROUNDS, jobs * (round + 1) / ROUNDS);
            }
            verify(service.client);
            UUID runaway = submit(service.client, request("runaway", RUNAWAY, Map.of(), 1));
            Thread.sleep(1000);
            System.out.printf(
                    "A runaway regular expression was cancelled in %.2f s.%n",
                    secondsToCancel(service.client, runaway));
        }
        PathUtils.deleteDirectory(small);
        Files.deleteIfExists(root.resolve(heavy.output()));
        return 0;
    }

    private void runRound(ServedTarn service, Workload heavy, Path small, int from, int to)
            throws IOException, InterruptedException {
        JobRequest heavyRequest = request("heavy", heavy.usql(), Map.of(), 1);
        UUID heavyJob = submit(service.client, heavyRequest);
        statusMillis.clear();
        long start = System.nanoTime();
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        List<Future<Path>> results = IntStream.range(from, to)
                .mapToObj(number -> threads.submit(() -> runSmall(service.client, small, number)))
                .toList();
        threads.shutdown();
        while (!threads.awaitTermination(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            if (service.client.status(heavyJob).state() == JobState.ENDED) {
                heavyJob = submit(service.client, heavyRequest);
            }
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        results.forEach(Futures::getUnchecked);
        double cancelling = secondsToCancel(service.client, heavyJob);
        List<Double> millis = statusMillis.stream().sorted().toList();
        System.out.printf(
                "%5d %7.1f %18.1f %5.0f %8.0f %9.2f %13.1f %8.0f%n",
                to,
                (to - from) / seconds,
                millis.get(millis.size() / 2),
                millis.get(millis.size() * 99 / 100),
                millis.get(millis.size() - 1),
                cancelling,
                service.liveHeapBytes() / 1e6,
                service.peakBytes() / 1e6);
    }

    private Path runSmall(ServiceClient client, Path folder, int number) throws IOException, InterruptedException {
        JobRequest request =
                request("small", SMALL, Map.of("job", String.valueOf(number)), JobRequest.DEFAULT_PRIORITY);
        UUID id = submit(client, request);
        JobStatus status;
        do {
            Thread.sleep(POLL_MILLIS);
            long start = System.nanoTime();
            status = client.status(id);
            statusMillis.add((System.nanoTime() - start) / 1e6);
        } while (status.state() != JobState.ENDED);
        Path output = folder.resolve(number + ".csv");
        String written = Files.readString(output);
        require(
                status.result() == JobReport.Result.SUCCEEDED && written.startsWith(3 * number + ","),
                "Job " + number + " went wrong.");
        firstOutputs.put(output, written);
        client.submit(id, request);
        return output;
    }

    private void verify(ServiceClient client) throws IOException {
        List<JsonNode> listed = client.list("name eq 'small'", Integer.MAX_VALUE);
        require(listed.size() == jobs && firstOutputs.size() == jobs, "The service lists " + listed.size() + " jobs.");
        for (JsonNode job : listed) {
            List<String> states =
                    client.job(UUID.fromString(job.path("jobId").asText())).findValuesAsText("newState");
            require(states.equals(List.of("Queued", "Running", "Ended")), "A job went through " + states);
        }
        for (Map.Entry<Path, String> output : firstOutputs.entrySet()) {
            require(
                    Files.readString(output.getKey()).equals(output.getValue()),
                    output.getKey() + " was written twice.");
        }
        System.out.println("No job was lost, and none ran twice.");
    }

    private static double secondsToCancel(ServiceClient client, UUID id) {
        long start = System.nanoTime();
        client.cancel(id);
        require(client.status(id).state() == JobState.ENDED, "A cancelled job is still running.");
        return (System.nanoTime() - start) / 1e9;
    }

    private static JobRequest request(String name, String script, Map<String, String> parameters, int priority) {
        return new JobRequest(
                name,
                "benchmark",
                Language.USQL,
                script,
                CodeBehind.NONE,
                ResultFormat.CSV,
                parameters,
                Parallelism.of(1),
                priority,
                JobOptions.NO_LIMIT,
                Map.of());
    }

    private static UUID submit(ServiceClient client, JobRequest request) {
        UUID id = UUID.randomUUID();
        client.submit(id, request);
        return id;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
