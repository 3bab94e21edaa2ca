package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tarn.core.arrow.ArrowBatches;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.PatternOutput;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Fence;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.output.Joiner;
import dev.tarn.engine.output.RejectsFile;
import dev.tarn.engine.output.StageFiles;
import dev.tarn.engine.output.StageSegments;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.physical.SelectedFiles;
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
    private final Joiner joiner;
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
            Joiner joiner,
            JobCatalog catalog,
            Inspection inspection,
            Fence fence,
            BoundScript script,
            Results results,
            DatabaseWrites database,
            Recipient recipient,
            WrittenFiles remembered) {
        this.joiner = joiner;
        transaction = joiner.transaction();
        this.catalog = catalog;
        tables = new TableWriter(joiner, catalog, inspection);
        this.fence = fence;
        outputs = script.outputs();
        this.results = results;
        this.database = database;
        this.recipient = recipient;
        this.remembered = remembered;
        outputs.forEach(output -> JobFailure.blame(output.site(), () -> prepare(output)));
        for (BoundScript.Rejects target : script.rejects()) {
            var file = new RejectsFile(target, joiner);
            rejects.put(target.location().text(), file);
            remembered.addRejects(target.location(), file);
        }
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

    private StageSegments segmentsOf(StageLedger ledger) {
        return new StageSegments(joiner.host(), ledger, this::rejectsOf);
    }

    /** Runs a stage that keeps its rows, and writes only those that it rejects. */
    Shuffle shuffle(StageLedger ledger) {
        return segmentsOf(ledger).shuffle();
    }

    /** Several threads may each write an output at once. */
    void write(StageLedger ledger, int index, SelectedFiles waitingScans) {
        BoundScript.Output output = outputs.get(index);
        sitesByLastStage.put(ledger.stage().number(), output.site());
        conclusions.put(
                index,
                output.target() instanceof BoundScript.Selection selection
                        ? tables.select(segmentsOf(ledger), selection, waitingScans)
                        : write(ledger, output));
    }

    /** The numbers of those that have written a statement's outputs. */
    Set<Integer> lastStagesOf(Site statement) {
        return Set.copyOf(
                Maps.filterValues(sitesByLastStage, statement::contains).keySet());
    }

    /** Lists what was written in the script's order, in the report and in the catalog, and gives the caller its rows. */
    void conclude() {
        rejects.values().forEach(RejectsFile::join);
        conclusions.values().forEach(Runnable::run);
    }

    private Runnable write(StageLedger ledger, BoundScript.Output bound) {
        BoundScript.Target target = bound.target();
        Site site = bound.site();
        if (target instanceof BoundScript.SourceTable table) {
            long bytes = gather(ledger, database.fileOf(bound), "rows");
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
            long bytes = gather(ledger, results.fileOf(site), name);
            return () -> written.add(new JobReport.Output(name, ledger.rowsWritten(), bytes, List.of(), 0));
        }
        if (ledger.stage().sink() instanceof Sink.File result) {
            gather(ledger, results.fileOf(site), result.name());
            return () -> results.completed(site, result.columns(), ledger.rowsWritten());
        }
        Shuffle rows = shuffle(ledger);
        if (target instanceof BoundScript.Caller caller && recipient instanceof Recipient.OfRowset rowset) {
            return () ->
                    ArrowBatches.read(joiner.host().bucketsOf(rows), caller.columns(), rows::digits, rowset.reader());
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
            filesOf(ledger).write(file, path.name());
            remembered.add((Sink.File) ledger.stage().sink(), Map.of(path, file));
            return new JobReport.Output(
                    path.toString(), ledger.rowsWritten(), file.bytes(), List.of(path.toString()), 0);
        }
        PatternOutput output = transaction.stagePattern(path, target.pattern().orElseThrow(), fence);
        filesOf(ledger).write(JobFailure.blaming(ledger.stage().site(), () -> fence.check(path)), output.files());
        remembered.add(parts.file(), output.files().files());
        return new JobReport.Output(
                path.resolve(new FilePattern(parts.file().name()).rest()).toString(),
                ledger.rowsWritten(),
                output.files().bytes(),
                output.files().locations(),
                transaction.countOlderPartitions(output));
    }

    private Runnable writeTable(StageLedger ledger, BoundScript.TableFiles table) {
        TableWriter.Written files = tables.write(segmentsOf(ledger), table);
        return () -> {
            files.listing().run();
            written.add(
                    new JobReport.Output(table.folder().toString(), ledger.rowsWritten(), files.bytes(), List.of(), 0));
        };
    }

    private StageFiles filesOf(StageLedger ledger) {
        return new StageFiles(joiner, segmentsOf(ledger));
    }

    private long gather(StageLedger ledger, OutputFile file, String name) {
        filesOf(ledger).gather(file, name);
        return file.bytes();
    }
}
