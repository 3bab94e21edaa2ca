package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.commit.Waits;
import dev.tarn.engine.files.Places;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.SampleContradicted;
import dev.tarn.engine.host.StartOver;
import dev.tarn.engine.output.Joiner;
import dev.tarn.parser.Scripts;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.physical.PhysicalPlan;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.commons.io.IOUtils;

/** One script with its options. Call one of its actions once; any thread may watch or cancel it meanwhile. */
public final class Job {

    private static final int MOST_STARTS = 4;

    private final UUID id = Scratch.newId();
    private final Engine engine;
    private final JobOptions options;
    private final Diagnostics diagnostics;
    private final Meter meter;
    private final Places places;
    private final Spool spool;
    private final JobCompiler compiler;
    private final JobThread thread;
    private final CompletableFuture<Boolean> committing = new CompletableFuture<>();
    private final CompletableFuture<Boolean> printing = new CompletableFuture<>();
    private final Waits waits = new Waits();
    private Optional<Receipt> receipt = Optional.empty();
    private boolean keepsDetails;
    private volatile WrittenFiles written = new WrittenFiles(false);
    private volatile Optional<JobFiles> files = Optional.empty();
    private volatile List<BoundScript.Rejects> rejects = List.of();

    /** A job that fails in mid-commit has outputs too. */
    private volatile List<JobReport.Output> committed = List.of();

    private volatile List<QueryResult> results = List.of();
    private volatile List<JobReport.Ignored> ignored = List.of();
    private volatile String plan = "";

    Job(Engine engine, JobSource source, JobOptions options) {
        this.engine = engine;
        this.options = options;
        var scripts = new Scripts();
        diagnostics = new Diagnostics(scripts, source.language());
        meter = new Meter(options, new ScriptLines(source.script()));
        spool = new Spool(options);
        thread = new JobThread(diagnostics, meter, spool);
        places = new Places(options.settings().newStores(thread::mustStop), options.spill());
        var evaluation = new EvaluationContext(
                DateTimes.ticksOf(Instant.now()), id.getMostSignificantBits() ^ id.getLeastSignificantBits());
        compiler = new JobCompiler(
                source,
                scripts,
                options,
                evaluation,
                places,
                spool,
                new Inferences(
                        new Inspection(places, engine.pool()), source.session().map(SqlSession::inferences)),
                engine,
                diagnostics);
    }

    /**
     * Does what every run does first: carries out the commits that dead jobs recorded. It also waits for all that have a
     * {@link Receipt} in Tarn's home. Returns what it could not do.
     */
    public static List<Diagnostic> completeRecordedCommits(JobOptions options) {
        Set<Diagnostic> failures = new CopyOnWriteArraySet<>();
        var places = new Places(options.settings().newStores(() -> false), options.spill());
        try (var held = new JobFiles(
                Scratch.newId(), options, places, new Waits(), problem -> failures.add(Diagnostic.error(problem)))) {
            held.transaction().awaitCommitsIn(options.home());
        }
        return List.copyOf(failures);
    }

    public Compilation checkSyntax() {
        thread.attempt(compiler::checkSyntax);
        return new Compilation(diagnostics.toList(), "");
    }

    /** In the script's order. It only parses, and passes over the statements that it cannot. */
    public List<Parameter> parameters() {
        return thread.attempt(() -> Parameter.of(
                        compiler.source().script(), compiler.source().language()))
                .orElse(List.of());
    }

    public Compilation check() {
        thread.attempt(this::compileOnly);
        return new Compilation(diagnostics.toList(), "");
    }

    public Compilation explain() {
        Optional<String> stages = thread.attempt(() -> {
            JobCompiler.Compiled compiled = compileOnly();
            return compiled.describe(compiled.planFor(engine.capacity(options.au())));
        });
        return new Compilation(diagnostics.toList(), stages.orElse(""));
    }

    JobCompiler.Compiled compileOnly() {
        return untilInferencesHold(
                () -> compiler.compile(id, new JobCatalog(options.root(), id, false), new Recipient.Nobody()));
    }

    /** Each further round has one more statement infer from all its rows, so they end. */
    private <T> T untilInferencesHold(Supplier<T> action) {
        while (true) {
            int told = diagnostics.toList().size();
            try {
                return action.get();
            } catch (JobCompiler.TryAgain again) {
                // Nothing has run yet.
            } catch (SampleContradicted sample) {
                compiler.inferences().distrustSampleAt(sample.site());
                meter.startOver();
                diagnostics.keepFirst(told);
                diagnostics.warn(Problem.user(
                                requireNonNull(sample.getMessage()),
                                Wording.of(
                                        "To spare that, declare the columns",
                                        Wording.onlyInUsql(" as tarn peek --all prints them"),
                                        Terms.HOW_TO_DECLARE,
                                        "."))
                        .at(sample.site()));
            }
        }
    }

    /** Has the run that follows keep what {@link #explain} would print, for {@link #plan}, and its first rows, for {@link #details}. */
    public void keepDetails() {
        keepsDetails = true;
    }

    /** Goes with a report of this job. Ask as soon as the job has ended, since a store must be asked about its objects. */
    public JobDetails details(JobReport report) {
        return written.describe(report, meter.outlines(), places.stores().inHaste());
    }

    /** Empty until the run has compiled. */
    public String plan() {
        return plan;
    }

    /** Commits the results of its queries with the receipt, each to {@linkplain ResultFormat#fileIn a file} in the folder. */
    public JobReport run(Receipt wanted, ResultFormat format, Path folder) {
        receipt = Optional.of(wanted);
        return run(new Recipient.Folder(format, folder));
    }

    /** It fails a SQL script that has a query, whose rows would be lost. */
    public JobReport run() {
        return run(new Recipient.Nobody());
    }

    /** Runs a SQL script, and then gives the reader the result of each query, on one of the job's threads. */
    public JobReport run(ResultFormat format, QueryResult.Reader reader) {
        return run(new Recipient.Reader(format, reader, false));
    }

    /** Runs a SQL script that has one query, whose rows the caller must close. Throws a {@link QueryFailure} unless it succeeds. */
    public QueryRows query() {
        List<InputStream> opened = new CopyOnWriteArrayList<>();
        JobReport report =
                run(new Recipient.Reader(ResultFormat.ARROW, (result, content) -> opened.add(content.open()), true));
        if (report.result() != JobReport.Result.SUCCEEDED) {
            opened.forEach(IOUtils::closeQuietly);
            throw new QueryFailure(report);
        }
        return new QueryRows(opened.get(0), report);
    }

    /**
     * Runs the script, and hands one of its rowsets to the reader before the job commits. The reader is called on one of
     * the job's threads with one root, which is refilled for each batch, and at least once.
     *
     * @param rowset such as {@code "@result"}
     */
    public JobReport run(String rowset, Consumer<VectorSchemaRoot> reader) {
        // Rows that the reader has been given cannot be taken back.
        compiler.inferences().forbidSamples();
        return run(new Recipient.OfRowset(rowset, reader));
    }

    private JobReport run(Recipient recipient) {
        Optional<List<JobReport.Output>> outputs = thread.attempt(() -> executeUntilNothingIsLost(recipient));
        JobReport.Result result = outputs.isPresent()
                ? JobReport.Result.SUCCEEDED
                : thread.isCancelled() ? JobReport.Result.CANCELLED : JobReport.Result.FAILED;
        return report(result, committed);
    }

    private JobReport report(JobReport.Result result, List<JobReport.Output> outputs) {
        List<JobReport.Rejects> published = new ArrayList<>();
        for (BoundScript.Rejects file : rejects) {
            long rows = meter.rowsRejectedTo(file.location().text());
            if (result == JobReport.Result.SUCCEEDED || rows > file.most()) {
                published.add(new JobReport.Rejects(file.location().text(), rows));
            }
        }
        return meter.report(
                result,
                outputs,
                result == JobReport.Result.SUCCEEDED ? results : List.of(),
                List.copyOf(published),
                ignored,
                diagnostics.toList());
    }

    /** What a running job has done so far. It has no result and no outputs. */
    public JobReport reportSoFar() {
        return meter.report(JobReport.Result.NONE, List.of(), List.of(), List.of(), List.of(), diagnostics.toList());
    }

    /** Empty until the first stage starts. */
    public Optional<Progress> progress() {
        return meter.progress();
    }

    /** Why the job stands still, as a sentence, while another's commit holds it up. */
    public Optional<String> waitingFor() {
        return waits.reason();
    }

    /** Runs the action once the job has given back its slots and its memory, and has only its commit left. */
    public void whenCommitting(Runnable action) {
        var unused = committing.thenRun(action);
    }

    /** Runs the action before the job gives out the first row of a query, or of an output to {@code "-"}. */
    public void whenPrinting(Runnable action) {
        var unused = printing.thenRun(action);
    }

    /** Stops the job, unless it has recorded its commit. {@link #run} returns once it has tidied up. */
    public void cancel() {
        thread.cancel();
    }

    /**
     * Cancels the job without waiting for its threads, which may be in code that never returns: its files are removed, and
     * {@link #run} returns. Those threads keep their memory, so this is for a process that is about to end. A job that has
     * begun to commit is left to finish.
     */
    public void abandon() {
        cancel();
        files.ifPresent(JobFiles::close);
        if (files.filter(held -> held.transaction().isCommitted()).isEmpty()) {
            thread.abandon();
        }
    }

    private List<JobReport.Output> executeUntilNothingIsLost(Recipient recipient) {
        for (int starts = 1; ; starts++) {
            try {
                return untilInferencesHold(() -> execute(recipient));
            } catch (StartOver lost) {
                if (starts == MOST_STARTS || recipient instanceof Recipient.OfRowset) {
                    throw JobFailure.system(lost.getMessage() + ".", "Run the job again once its machines stay up.");
                }
                meter.startOver();
                diagnostics.warn(Problem.user(
                        lost.getMessage() + ", so the job started over.", "Nothing of the earlier start was kept."));
            }
        }
    }

    private List<JobReport.Output> execute(Recipient recipient) {
        // Recovery comes before compiling, which looks at files that a recorded commit may still have to replace.
        try (var held = new JobFiles(id, options, places, waits, diagnostics::warn)) {
            files = Optional.of(held);
            JobCompiler.Compiled compiled =
                    compiler.compile(receipt.map(Receipt::jobId).orElse(id), held.catalog(), recipient);
            BoundScript bound = compiled.bound();
            rejects = bound.rejects();

            var given = new Results(compiled, recipient, spool, held.transaction());
            var database = new DatabaseWrites(bound, spool, held.transaction(), places.stores(), receipt);
            meter.start();
            List<JobReport.Output> outputs;
            Scratch scratch = held.newScratch();
            try (Host host =
                    engine.newHost(options.au(), places.stores(), scratch, thread::mustStop, diagnostics::warn)) {
                meter.runOn(host);
                PhysicalPlan stages = (keepsDetails ? compiled.withSamples() : compiled).planFor(host.capacity());
                written = new WrittenFiles(keepsDetails);
                if (keepsDetails) {
                    plan = compiled.describe(stages);
                }
                var writer = new OutputWriter(
                        new Joiner(host, held.transaction(), scratch.folder()),
                        held.catalog(),
                        new Inspection(places, engine.pool()),
                        compiler.locations().fence(),
                        bound,
                        given,
                        database,
                        recipient,
                        written);
                new Execution(stages, host, writer, meter, bound.evaluation(), diagnostics::warn).run();
                writer.conclude();
                writer.warningsOfRejects().forEach(diagnostics::warn);
                for (JobCompiler.Explanation explanation : compiled.explanations()) {
                    PlanRows rows = PlanRows.of(explanation, host.capacity(), reportSoFar(), writer);
                    given.add(explanation.site(), rows, new Inspection(places, engine.pool()));
                }
                results = given.ofQueries();
                ignored = writer.ignored();
                outputs = writer.outputs();
            }
            try (database) {
                database.load();
                commit(held, database, outputs);
            }
            compiled.committed();
            handOver(given, held.transaction());
            return outputs;
        }
    }

    private void handOver(Results given, Transaction transaction) {
        try {
            given.handOver(() -> printing.complete(true), thread::isCancelled);
        } catch (CancellationException e) {
            if (transaction.isCommitted()) {
                diagnostics.warn(Problem.user(
                        "The job had committed before it was cancelled.",
                        "Only the rows of its queries are incomplete."));
            }
            throw e;
        }
    }

    private void commit(JobFiles held, DatabaseWrites database, List<JobReport.Output> outputs) {
        Cancellation.check();
        committing.complete(true);
        Transaction transaction = held.transaction();
        receipt.ifPresent(wanted -> transaction
                .stageReceipt(wanted.file())
                .append(Bytes.of(wanted.content().apply(report(JobReport.Result.SUCCEEDED, outputs)))));
        try {
            transaction.commit(held.catalog().changes(), database::commit);
            committed = outputs;
        } catch (JobFailure failure) {
            throw transaction.isCommitted() ? failure : database.explain(failure);
        } finally {
            committed = transaction.isCommitted() ? outputs : committed;
        }
    }
}
