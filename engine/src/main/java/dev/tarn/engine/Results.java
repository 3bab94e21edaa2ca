package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.output.Layouts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.format.Layout;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.planner.job.BoundScript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * What one start of a job gives back: the result of each query or {@code EXPLAIN}, and any output to {@code "-"}. Each is known
 * by its statement's site, and waits in a file of its own until the job has committed.
 */
final class Results {
    private final Recipient recipient;
    private final Spool spool;
    private final SortedMap<Site, Waiting> waiting = new TreeMap<>(Comparator.comparingInt(Site::start));
    private final Map<Site, QueryResult> complete = new ConcurrentHashMap<>();

    private record Waiting(Path path, OutputFile file) {}

    /** Throws a {@link JobFailure} if rows would be lost. */
    Results(JobCompiler.Compiled compiled, Recipient recipient, Spool spool, Transaction transaction) {
        this.recipient = recipient;
        this.spool = spool;
        List<Site> queries = compiled.sitesOfResults();
        checkAreTaken(queries);
        for (int index = 0; index < queries.size(); index++) {
            if (recipient instanceof Recipient.Folder kept) {
                Path path = kept.format().fileIn(kept.folder(), index + 1);
                waiting.put(queries.get(index), new Waiting(path, transaction.stage(new Location.Local(path))));
            } else {
                spool(queries.get(index), transaction);
            }
        }
        compiled.bound().outputs().stream()
                .filter(output -> output.target() instanceof BoundScript.StandardOutput)
                .forEach(output -> JobFailure.blame(output.site(), () -> spool(output.site(), transaction)));
    }

    private void checkAreTaken(List<Site> queries) {
        if (recipient instanceof Recipient.Reader reader && reader.takesJustOne() && queries.size() != 1) {
            throw JobFailure.user(
                    "The script must have one query, but has " + queries.size() + ".",
                    "Use Job.run for none, and Job.run with a reader for several.");
        }
        if (!queries.isEmpty() && !(recipient instanceof Recipient.Reader || recipient instanceof Recipient.Folder)) {
            throw new JobFailure(Problem.user(
                            "The program that runs this job does not take the rows of queries.",
                            "Write them with COPY, or use Job.query or Job.run with a reader.")
                    .at(queries.get(0)));
        }
    }

    private void spool(Site site, Transaction transaction) {
        Path path = spool.newOutput(waiting.size());
        waiting.put(site, new Waiting(path, transaction.createScratch(path)));
    }

    OutputFile fileOf(Site site) {
        return requireNonNull(waiting.get(site)).file();
    }

    /** Any thread may call it, once the query's file is full. */
    void completed(Site site, List<Field> columns, long rows) {
        complete(site, columns, rows, false);
    }

    private void complete(Site site, List<Field> columns, long rows, boolean isPlan) {
        complete.put(
                site,
                new QueryResult(
                        columns.stream().map(QueryResult.Column::of).toList(),
                        rows,
                        fileOf(site).bytes(),
                        isPlan));
    }

    /** Encodes rows that no stage gives. */
    void add(Site site, PlanRows plan, Inspection inspection) {
        Layout layout =
                Layouts.of(recipient.format().sinkFor(plan.columns(), ZoneOffset.UTC), ExpressionCompiler::instancesOf);
        OutputFile file = fileOf(site);
        file.append(layout.head());
        inspection.withWorkspace(workspace -> {
            Layout.Encoder encoder = layout.newEncoder(workspace, (piece, note) -> {
                file.append(piece);
                piece.clear();
            });
            plan.forEachBatch(workspace, batch -> encoder.append(batch, 0, batch.rows()));
            encoder.flush();
            return file;
        });
        file.append(layout.tail(List.of()));
        complete(site, plan.columns(), plan.rows().size(), true);
    }

    /** In the script's order. */
    List<QueryResult> ofQueries() {
        return waiting.keySet().stream()
                .map(complete::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A reader's streams throw a {@link CancellationException} once the job is cancelled. */
    void handOver(Runnable onStart, BooleanSupplier cancelled) {
        try {
            for (Map.Entry<Site, Waiting> entry : waiting.entrySet()) {
                onStart.run();
                Path path = entry.getValue().path();
                QueryResult result = complete.get(entry.getKey());
                if (result == null) {
                    spool.print(path);
                } else if (recipient instanceof Recipient.Reader taker) {
                    taker.reader().read(result, () -> watched(Files.newInputStream(path), cancelled));
                }
            }
        } catch (IOException e) {
            if (!StandardStreams.isClosedPipe(e)) {
                throw JobFailure.io(
                        "write standard output", e, "Discard what was printed. The job's other outputs are committed.");
            }
        }
    }

    private static InputStream watched(InputStream rows, BooleanSupplier cancelled) {
        return new ProxyInputStream(rows) {
            @Override
            protected void beforeRead(int count) {
                if (cancelled.getAsBoolean()) {
                    throw new CancellationException();
                }
            }
        };
    }
}
