package dev.tarn.engine;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.bind.JobSetting;
import dev.tarn.engine.bind.ScriptBinder;
import dev.tarn.engine.catalog.Catalog;
import dev.tarn.engine.catalog.CatalogDatabase;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.config.Prices;
import dev.tarn.engine.csharp.Reported;
import dev.tarn.engine.explain.StagePrinter;
import dev.tarn.engine.files.Places;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.StartOver;
import dev.tarn.engine.rules.Optimizer;
import dev.tarn.engine.rules.Program;
import dev.tarn.engine.stage.Capacity;
import dev.tarn.engine.stage.DryRun;
import dev.tarn.engine.stage.StagePlanner;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.dotnet.DateTimes;
import dev.tarn.executor.error.Cancellation;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Statement;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;

/** One script with its options. Call one of its actions once; any thread may watch or cancel it meanwhile. */
public final class Job {
    /** The parser, binder and planner recurse as deeply as a script nests. */
    private static final long STACK_BYTES = 256 << 20;

    private static final int MOST_ERRORS = 100;
    private static final int MOST_STARTS = 4;

    private final UUID id = newId();
    private final JobMoment moment =
            new JobMoment(DateTimes.ticksOf(Instant.now()), id.getMostSignificantBits() ^ id.getLeastSignificantBits());
    private final Engine engine;
    private final Script script;
    private final Optional<Script> codeBehind;
    private final Scripts scripts = new Scripts();
    private final JobOptions options;
    private final List<Diagnostic> diagnostics = new CopyOnWriteArrayList<>();
    private final Meter meter;
    private final Places places;
    private Optional<Receipt> receipt = Optional.empty();
    private List<BoundScript.Rejects> rejects = List.of();

    /** A job that fails in mid-commit has outputs too. */
    private List<JobReport.Output> committed = List.of();

    private boolean keepsPlan;
    private volatile String plan = "";
    private volatile boolean cancelled;

    Job(Engine engine, Script script, Optional<Script> codeBehind, JobOptions options) {
        this.codeBehind = codeBehind;
        this.engine = engine;
        this.script = script;
        this.options = options;
        meter = new Meter(options);
        places = new Places(options.settings().newStores(this::mustStop), options.spill());
    }

    /** Not {@code randomUUID()}, whose secure generator takes a tenth of a short job's time to start. */
    private static UUID newId() {
        return new UUID(
                ThreadLocalRandom.current().nextLong(),
                System.nanoTime() ^ ProcessHandle.current().pid() << 40);
    }

    /** Does what every run does first: carries out the commits that dead jobs recorded. Returns what it could not. */
    public static List<Diagnostic> completeRecordedCommits(JobOptions options) {
        List<Diagnostic> failures = new ArrayList<>();
        var places = new Places(options.settings().newStores(() -> false), options.spill());
        new Transaction(
                        options.home(),
                        newId(),
                        places,
                        Job::hasCommitted,
                        problem -> failures.add(Diagnostic.error(problem)))
                .close();
        return failures;
    }

    public Compilation checkSyntax() {
        attempt(this::parse);
        return new Compilation(List.copyOf(diagnostics), "");
    }

    public Compilation check() {
        attempt(() -> optimize(bind(new Catalog(options.root(), id, false), Optional.empty())));
        return new Compilation(List.copyOf(diagnostics), "");
    }

    public Compilation explain() {
        Optional<String> stages = attempt(() -> {
            BoundScript bound = bind(new Catalog(options.root(), id, false), Optional.empty());
            return describe(bound, optimize(bound), engine.capacity(options.au()));
        });
        return new Compilation(List.copyOf(diagnostics), stages.orElse(""));
    }

    private static String describe(BoundScript bound, Program program, Capacity capacity) {
        var dryRun = new DryRun();
        StagePlanner.run(bound.outputs(), program, dryRun, capacity);
        return StagePrinter.print(dryRun);
    }

    /** Has the run that follows keep what {@link #explain} would print, for {@link #plan}. */
    public void keepPlan() {
        keepsPlan = true;
    }

    /** Empty until the run has compiled. */
    public String plan() {
        return plan;
    }

    public JobReport run(Receipt wanted) {
        receipt = Optional.of(wanted);
        return run();
    }

    public JobReport run() {
        return run(Optional.empty(), batch -> {});
    }

    /**
     * Runs the script, and hands one of its rowsets to the reader before the job commits. The reader is called on one of
     * the job's threads with one root, which is refilled for each batch, and at least once.
     *
     * @param rowset such as {@code "@result"}
     */
    public JobReport run(String rowset, Consumer<VectorSchemaRoot> reader) {
        return run(Optional.of(rowset), reader);
    }

    private JobReport run(Optional<String> rowset, Consumer<VectorSchemaRoot> reader) {
        Optional<List<JobReport.Output>> outputs = attempt(() -> executeUntilNothingIsLost(rowset, reader));
        JobReport.Result result = outputs.isPresent()
                ? JobReport.Result.SUCCEEDED
                : cancelled ? JobReport.Result.CANCELLED : JobReport.Result.FAILED;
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
        return meter.report(result, outputs, List.copyOf(published), List.copyOf(diagnostics));
    }

    /** What a running job has done so far. It has no result and no outputs. */
    public JobReport reportSoFar() {
        return meter.report(JobReport.Result.NONE, List.of(), List.of(), List.copyOf(diagnostics));
    }

    /** Empty until the first stage starts. */
    public Optional<Progress> progress() {
        return meter.progress();
    }

    /** Stops the job, unless it has begun to commit. {@link #run} returns once it has tidied up. */
    public void cancel() {
        cancelled = true;
    }

    private boolean mustStop() {
        return cancelled || meter.hasReachedMaxCost();
    }

    private List<Statement> parse() {
        ScriptParser.Result parsed = scripts.parse(script);
        stopIfAny(parsed.errors());
        return parsed.statements();
    }

    private BoundScript bind(Catalog catalog, Optional<String> rowset) {
        var locations = new Locations(options.root(), options.settings());
        List<Statement> statements = parse();
        WarmUp.await();
        BoundScript bound = ScriptBinder.bind(
                statements,
                new JobSetting(
                        script.name(),
                        receipt.map(Receipt::jobId).orElse(id),
                        options.au(),
                        moment,
                        options.parameters(),
                        locations,
                        places,
                        catalog,
                        scripts,
                        codeBehind),
                rowset);
        bound.warnings().stream()
                .map(warning -> Diagnostic.of(false, warning, scripts))
                .filter(warning -> !diagnostics.contains(warning))
                .forEach(diagnostics::add);
        stopIfAny(bound.errors());
        if (bound.outputs().isEmpty() && Statement.flatten(statements).noneMatch(CatalogStatement.class::isInstance)) {
            warn(Problem.user(
                    "The script has no OUTPUT, so it does nothing.",
                    "Add OUTPUT @rows TO \"out.csv\" USING Outputters.Csv();"));
        }
        return bound;
    }

    private void stopIfAny(List<ScriptError> errors) {
        errors.stream()
                .map(error -> Diagnostic.of(true, error, scripts))
                .distinct()
                .limit(MOST_ERRORS)
                .forEach(diagnostics::add);
        if (!errors.isEmpty()) {
            throw new Reported();
        }
    }

    private Program optimize(BoundScript bound) {
        return Optimizer.optimize(
                bound.outputs().stream().map(BoundScript.Output::plan).toList(), bound.moment(), engine.rewrites());
    }

    private List<JobReport.Output> executeUntilNothingIsLost(
            Optional<String> rowset, Consumer<VectorSchemaRoot> reader) {
        for (int starts = 1; ; starts++) {
            try {
                return execute(rowset, reader);
            } catch (StartOver lost) {
                if (starts == MOST_STARTS || rowset.isPresent()) {
                    throw JobFailure.system(lost.getMessage() + ".", "Run the job again once its machines stay up.");
                }
                meter.startOver();
                warn(Problem.user(
                        lost.getMessage() + ", so the job started over.", "Nothing of the earlier start was kept."));
            }
        }
    }

    private List<JobReport.Output> execute(Optional<String> rowset, Consumer<VectorSchemaRoot> reader) {
        // Recovery comes before compiling, which looks at files that a recorded commit may still have to replace.
        try (var catalog = new Catalog(options.root(), id, true);
                var transaction = new Transaction(options.home(), id, places, Job::hasCommitted, this::warn)) {
            BoundScript bound = bind(catalog, rowset);
            Program program = optimize(bound);
            rejects = bound.rejects();
            if (keepsPlan) {
                plan = describe(bound, program, engine.capacity(options.au()));
            }
            meter.start();
            // Staged first, it is also published first, so it is there whenever any output is.
            Optional<OutputFile> stagedReceipt = receipt.map(Receipt::file).map(transaction::stage);
            try (Scratch scratch = Scratch.create(options.spill(), id);
                    Host host = engine.newHost(options.au(), places.stores(), scratch, this::mustStop, this::warn)) {
                var writer = new OutputWriter(host, transaction, catalog, bound, reader);
                StagePlanner.run(
                        bound.outputs(),
                        program,
                        new Execution(host, writer, meter, bound.moment(), this::warn),
                        host.capacity());
                if (mustStop()) {
                    throw new CancellationException();
                }
                stagedReceipt.ifPresent(file -> file.append(Bytes.of(
                        receipt.orElseThrow().content().apply(report(JobReport.Result.SUCCEEDED, writer.outputs())))));
                try {
                    transaction.commit(catalog.changes());
                } finally {
                    committed = transaction.isCommitted() ? writer.outputs() : List.of();
                }
                return writer.outputs();
            }
        }
    }

    private static boolean hasCommitted(Path catalog, String job) {
        return new CatalogDatabase(catalog).hasCommitted(job);
    }

    private void warn(Problem problem) {
        Diagnostic warning = Diagnostic.of(false, problem, scripts);
        if (!diagnostics.contains(warning)) {
            diagnostics.add(warning);
        }
    }

    /** Runs the action on a deep stack, and turns every failure that a user can cause into a diagnostic. */
    private <T> Optional<T> attempt(Supplier<T> action) {
        return CompletableFuture.supplyAsync(
                        () -> diagnosing(action), work -> new Thread(null, work, "tarn-job", STACK_BYTES).start())
                .join();
    }

    private <T> Optional<T> diagnosing(Supplier<T> action) {
        try {
            return Optional.of(Cancellation.watching(this::mustStop, action));
        } catch (Reported e) {
            return Optional.empty();
        } catch (JobFailure failure) {
            diagnostics.add(Diagnostic.of(true, failure.problem(), scripts));
        } catch (OutOfMemoryError | OutOfMemoryException e) {
            diagnostics.add(Diagnostic.error(JobFailure.outOfMemory().problem()));
        } catch (StackOverflowError e) {
            diagnostics.add(Diagnostic.error(Problem.user(
                    "The script nests too deeply.", "Split its longest expression over several statements.")));
        } catch (CancellationException e) {
            if (cancelled || !meter.hasReachedMaxCost()) {
                cancelled = true;
            } else {
                diagnostics.add(Diagnostic.error(maxCostReached()));
            }
        }
        return Optional.empty();
    }

    private Problem maxCostReached() {
        Prices prices = options.settings().prices();
        var amount = new DecimalFormat("0.####", DecimalFormatSymbols.getInstance(Locale.ROOT));
        return Problem.user(
                "The job was stopped, because its bill reached its limit of " + prices.currency()
                        + amount.format(options.maxCost()) + ".",
                "Raise --max-cost, or use fewer AUs. The fee for a job alone is " + prices.currency()
                        + amount.format(prices.perJob()) + ".");
    }
}
