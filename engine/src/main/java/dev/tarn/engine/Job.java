package dev.tarn.engine;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.bind.JobSetting;
import dev.tarn.engine.bind.ScriptBinder;
import dev.tarn.engine.catalog.Catalog;
import dev.tarn.engine.catalog.CatalogDatabase;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.csharp.Reported;
import dev.tarn.engine.explain.StagePrinter;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.rules.Optimizer;
import dev.tarn.engine.rules.Program;
import dev.tarn.engine.stage.DryRun;
import dev.tarn.engine.stage.StagePlanner;
import dev.tarn.executor.dotnet.DateTimes;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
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

    // Not randomUUID(), whose secure generator takes a tenth of a short job's time to start.
    private final UUID id = new UUID(
            ThreadLocalRandom.current().nextLong(),
            System.nanoTime() ^ ProcessHandle.current().pid() << 40);
    private final JobMoment moment =
            new JobMoment(DateTimes.ticksOf(Instant.now()), id.getMostSignificantBits() ^ id.getLeastSignificantBits());
    private final Engine engine;
    private final Script script;
    private final Optional<Script> codeBehind;
    private final Scripts scripts = new Scripts();
    private final JobOptions options;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Meter meter = new Meter();
    private volatile boolean cancelled;

    Job(Engine engine, Script script, Optional<Script> codeBehind, JobOptions options) {
        this.codeBehind = codeBehind;
        this.engine = engine;
        this.script = script;
        this.options = options;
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
            var dryRun = new DryRun();
            BoundScript bound = bind(new Catalog(options.root(), id, false), Optional.empty());
            StagePlanner.run(bound.outputs(), optimize(bound), dryRun, engine.capacity(options.au()));
            return StagePrinter.print(dryRun);
        });
        return new Compilation(List.copyOf(diagnostics), stages.orElse(""));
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
        Optional<List<JobReport.Output>> outputs = attempt(() -> execute(rowset, reader));
        JobReport.Result result = outputs.isPresent()
                ? JobReport.Result.SUCCEEDED
                : cancelled ? JobReport.Result.CANCELLED : JobReport.Result.FAILED;
        return meter.report(result, options, outputs.orElse(List.of()), List.copyOf(diagnostics));
    }

    /** Empty until the first stage starts. */
    public Optional<Progress> progress() {
        return meter.progress();
    }

    /** Stops the job, unless it has begun to commit. {@link #run} returns once it has tidied up. */
    public void cancel() {
        cancelled = true;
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
                        id,
                        options.au(),
                        moment,
                        options.parameters(),
                        locations,
                        engine.store(),
                        catalog,
                        scripts,
                        codeBehind),
                rowset);
        bound.warnings().forEach(warning -> diagnostics.add(Diagnostic.of(false, warning, scripts)));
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

    private List<JobReport.Output> execute(Optional<String> rowset, Consumer<VectorSchemaRoot> reader) {
        // Recovery comes before compiling, which looks at files that a recorded commit may still have to replace.
        try (var catalog = new Catalog(options.root(), id, true);
                var transaction = new Transaction(options.home(), id, Job::hasCommitted, this::warn)) {
            BoundScript bound = bind(catalog, rowset);
            Program program = optimize(bound);
            meter.start();
            try (Scratch scratch = Scratch.create(options.spill(), id);
                    Host host = engine.newHost(options.au(), scratch, () -> cancelled)) {
                var writer = new OutputWriter(host, transaction, catalog, bound, reader);
                StagePlanner.run(
                        bound.outputs(),
                        program,
                        new Execution(host, writer, meter, bound.moment(), this::warn),
                        host.capacity());
                if (cancelled) {
                    throw new CancellationException();
                }
                transaction.commit(catalog.changes());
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
            return Optional.of(action.get());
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
            cancelled = true;
        }
        return Optional.empty();
    }
}
