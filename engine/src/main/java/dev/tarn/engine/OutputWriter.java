package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tarn.connectors.output.FileFrame;
import dev.tarn.connectors.output.Layouts;
import dev.tarn.core.arrow.ArrowBatches;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.commit.PatternOutput;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Fence;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.physical.SelectedFiles;
import dev.tarn.planner.physical.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** Has a host write each output where it belongs: to staged files, to a table's folder, to the spool, or to the calling program. */
final class OutputWriter {
    private final Host host;
    private final Transaction transaction;
    private final JobCatalog catalog;
    private final TableWriter tables;
    private final Fence fence;
    private final List<BoundScript.Output> outputs;
    private final Results results;
    private final DatabaseWrites database;
    private final Recipient recipient;
    private final WrittenFiles remembered;
    private final Map<Integer, Site> sitesByLastStage = new ConcurrentHashMap<>();
    private final Map<Location, OutputFile> files = new HashMap<>();
    private final Map<String, RejectsFile> rejects = new LinkedHashMap<>();

    private final List<JobReport.Output> written = new ArrayList<>();
    private final Map<CatalogKey, Long> ignored = new LinkedHashMap<>();

    /** What is left to do for each output once all are written, by its index. */
    private final SortedMap<Integer, Runnable> conclusions = new ConcurrentSkipListMap<>();

    /** Stages every file at once, so that a folder which cannot be written fails the job before it does any work. */
    OutputWriter(
            Host host,
            Transaction transaction,
            JobCatalog catalog,
            Inspection inspection,
            Fence fence,
            BoundScript script,
            Results results,
            DatabaseWrites database,
            Recipient recipient,
            WrittenFiles remembered) {
        this.host = host;
        this.transaction = transaction;
        this.catalog = catalog;
        tables = new TableWriter(host, transaction, catalog, inspection);
        this.fence = fence;
        outputs = script.outputs();
        this.results = results;
        this.database = database;
        this.recipient = recipient;
        this.remembered = remembered;
        outputs.forEach(output -> JobFailure.blame(output.site(), () -> prepare(output)));
        script.rejects()
                .forEach(target ->
                        rejects.put(target.location().text(), new RejectsFile(target, transaction, remembered)));
        script.jars().forEach(this::store);
    }

    private void prepare(BoundScript.Output output) {
        if (output.target() instanceof BoundScript.Files target && output.sink() instanceof Sink.File) {
            files.put(target.location(), transaction.stage(target.location()));
        } else if (output.target() instanceof BoundScript.Files set
                && set.location() instanceof Location.Remote folder) {
            transaction.checkWritable(folder);
        } else if (output.target() instanceof BoundScript.TableFiles table) {
            catalog.prepare(table.folder());
        }
    }

    private void store(BoundScript.Jar jar) {
        Path folder = catalog.folderOf(jar.assembly());
        catalog.prepare(folder);
        Path file = folder.resolve(catalog.newStem() + ".jar");
        transaction.createUnlisted(file).append(jar.content());
        catalog.add(file, jar.assembly(), 0, "");
    }

    List<JobReport.Output> outputs() {
        return List.copyOf(written);
    }

    List<JobReport.Ignored> ignored() {
        return ignored.entrySet().stream()
                .filter(table -> table.getValue() > 0)
                .map(table -> new JobReport.Ignored(table.getKey().toString(), table.getValue()))
                .toList();
    }

    Optional<RejectsFile> rejectsOf(Plan.Extract extract) {
        return Optional.ofNullable(rejects.get(extract.options().rejects()));
    }

    Stream<Problem> warningsOfRejects() {
        return rejects.values().stream().flatMap(file -> file.warning().stream());
    }

    /** Several threads may each write an output at once. */
    void write(StageLedger ledger, int index, SelectedFiles waitingScans) {
        BoundScript.Output output = outputs.get(index);
        sitesByLastStage.put(ledger.stage().number(), output.site());
        conclusions.put(
                index,
                output.target() instanceof BoundScript.Selection selection
                        ? tables.select(ledger, selection, waitingScans)
                        : write(ledger, output));
    }

    /** The numbers of those that have written a statement's outputs. */
    Set<Integer> lastStagesOf(Site statement) {
        return Set.copyOf(
                Maps.filterValues(sitesByLastStage, statement::contains).keySet());
    }

    /** Lists what was written in the script's order, in the report and in the catalog, and gives the caller its rows. */
    void conclude() {
        conclusions.values().forEach(Runnable::run);
    }

    private Runnable write(StageLedger ledger, BoundScript.Output bound) {
        BoundScript.Target target = bound.target();
        Site site = bound.site();
        if (target instanceof BoundScript.SourceTable table) {
            long bytes = fill(ledger, database.fileOf(bound), "rows");
            return () -> written.add(new JobReport.Output(table.toString(), ledger.rowsWritten(), bytes, List.of(), 0));
        }
        if (target instanceof BoundScript.Files named) {
            JobReport.Output output = writeFiles(ledger, named);
            return () -> written.add(output);
        }
        if (target instanceof BoundScript.TableFiles table) {
            return writeTable(ledger, table);
        }
        if (target instanceof BoundScript.StandardOutput) {
            String name = ((Sink.File) ledger.stage().sink()).name();
            long bytes = fill(ledger, results.fileOf(site), name);
            return () -> written.add(new JobReport.Output(name, ledger.rowsWritten(), bytes, List.of(), 0));
        }
        if (ledger.stage().sink() instanceof Sink.File result) {
            fill(ledger, results.fileOf(site), result.name());
            return () -> results.completed(site, result.columns(), ledger.rowsWritten());
        }
        Shuffle rows = host.shuffle(ledger);
        if (target instanceof BoundScript.Caller caller && recipient instanceof Recipient.OfRowset rowset) {
            return () -> ArrowBatches.read(host.bucketsOf(rows), caller.columns(), rows::digits, rowset.reader());
        }
        rows.close();
        return target instanceof BoundScript.Ignored counted
                ? () -> ignored.merge(counted.table(), rows.rows(), Long::sum)
                : () -> {};
    }

    private JobReport.Output writeFiles(StageLedger ledger, BoundScript.Files target) {
        Location path = target.location();
        if (!(ledger.stage().sink() instanceof Sink.Parts parts)) {
            OutputFile file = requireNonNull(files.get(path));
            long bytes = fill(ledger, file, path.name());
            remembered.add((Sink.File) ledger.stage().sink(), Map.of(path, file));
            return new JobReport.Output(path.toString(), ledger.rowsWritten(), bytes, List.of(path.toString()), 0);
        }
        PatternOutput output = transaction.stagePattern(path, target.pattern().orElseThrow(), parts, fence);
        long bytes = fill(ledger, output.files());
        remembered.add(parts.file(), output.files().files());
        return new JobReport.Output(
                path.resolve(new FilePattern(parts.file().name()).rest()).toString(),
                ledger.rowsWritten(),
                bytes,
                output.files().locations(),
                transaction.countOlderPartitions(output));
    }

    private Runnable writeTable(StageLedger ledger, BoundScript.TableFiles table) {
        TableWriter.Written files = tables.write(ledger, table);
        return () -> {
            files.listing().run();
            written.add(
                    new JobReport.Output(table.folder().toString(), ledger.rowsWritten(), files.bytes(), List.of(), 0));
        };
    }

    private long fill(StageLedger ledger, OutputFile file, String name) {
        Stage stage = ledger.stage();
        JobFailure.blame(
                stage.site(),
                () -> file.begin(
                        new FileFrame(Layouts.of((Sink.File) stage.sink(), ExpressionCompiler::instancesOf), name)));
        host.write(ledger, file);
        JobFailure.blame(stage.site(), file::end);
        return file.bytes();
    }

    private long fill(StageLedger ledger, OutputSet set) {
        host.write(ledger, set);
        JobFailure.blame(ledger.stage().site(), set::end);
        return set.bytes();
    }
}
