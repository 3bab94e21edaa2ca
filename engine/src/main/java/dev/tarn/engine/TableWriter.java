package dev.tarn.engine;

import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.output.Joiner;
import dev.tarn.engine.output.StageFiles;
import dev.tarn.engine.output.StageSegments;
import dev.tarn.engine.segment.Placement;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredRanges;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.physical.SelectedFiles;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has a host write a table's new files, or find which of its old ones matter, and then tells the catalog. */
record TableWriter(Joiner joiner, JobCatalog catalog, Inspection inspection) {
    private static final long SMALLEST_FULL_FILE = 1 << 20;

    /** A segment of this share of a full file is worth a file of its own, which spares it a copy. */
    private static final int LARGE_SHARE = 4;

    private record NewFile(Path path, OutputFile output, CatalogKey owner, Optional<TablePartition> partition) {}

    private record Filling(OutputFile file, long bytes) {}

    /** What is left to do once all outputs are written, and the size of the files. */
    record Written(Runnable listing, long bytes) {}

    Written write(StageSegments segments, BoundScript.TableFiles table) {
        Stage stage = segments.ledger().stage();
        List<NewFile> files = new ArrayList<>();
        Map<String, Filling> latest = new HashMap<>();
        // A change to one row rewrites its file, so none grows much beyond two splits.
        long fullBytes = Math.max(
                SMALLEST_FULL_FILE, 2 * joiner.host().capacity().tuning().splitBytes());
        new StageFiles(joiner, segments)
                .write(new Location.Local(table.folder()), fullBytes, (position, path, bytes) -> {
                    Filling last = latest.get(path);
                    if (last == null) {
                        Placement.checkRoom(latest.size(), table.folder().toString());
                    }
                    if (last == null || Math.max(last.bytes(), bytes) >= fullBytes / LARGE_SHARE) {
                        NewFile next = newFile(path, files.size(), table);
                        files.add(next);
                        last = new Filling(next.output(), 0);
                    }
                    latest.put(path, new Filling(last.file(), last.bytes() + bytes));
                    return last.file();
                });
        List<Field> columns = ((Sink.Parts) stage.sink()).file().columns();
        List<String> ranges = JobFailure.blaming(
                stage.site(),
                () -> files.stream().map(file -> rangesOf(file.path(), columns)).toList());
        return new Written(
                () -> IntStream.range(0, files.size()).forEach(file -> list(files.get(file), ranges.get(file), table)),
                files.stream().mapToLong(file -> file.output().bytes()).sum());
    }

    /** The sink's path spells a partition's values, or else the number of an owner if there are several. */
    private NewFile newFile(String named, int number, BoundScript.TableFiles table) {
        List<String> steps = List.of(named.split("/", -1));
        CatalogKey owner = table.owners().get(table.owners().size() > 1 ? Integer.parseInt(steps.get(0)) : 0);
        Optional<TablePartition> partition = table.keys().isEmpty()
                ? Optional.empty()
                : Optional.of(TablePartition.ofPath(owner, steps, table.keys()));
        return new NewFile(
                table.fileOf(number),
                joiner.transaction().createUnlisted(table.fileOf(number)),
                partition.map(TablePartition::key).orElse(owner),
                partition);
    }

    private String rangesOf(Path file, List<Field> columns) {
        Stores stores = inspection.places().stores();
        return inspection.withWorkspace(workspace -> {
            try {
                var source = new StoredSource(stores.describe(file.toString(), file.toString()), stores, workspace);
                return StoredRanges.spell(Connectors.input(Table.FORMAT).ranges(Table.FORMAT, columns, source));
            } catch (IOException e) {
                throw JobFailure.io("read " + file, e, "Check its disk.");
            }
        });
    }

    private void list(NewFile file, String ranges, BoundScript.TableFiles table) {
        file.partition().ifPresent(partition -> catalog.define(partition.key(), partition.definition()));
        if (table.guarded()) {
            catalog.guard(file.owner());
        }
        catalog.add(file.path(), file.owner(), table.generation(), ranges);
    }

    /** Returns what is left to do once all outputs are written. */
    Runnable select(StageSegments segments, BoundScript.Selection selection, SelectedFiles waitingScans) {
        Path numbers = joiner.scratch()
                .resolve("selection-" + segments.ledger().stage().number());
        new StageFiles(joiner, segments).gather(joiner.transaction().createScratch(numbers), "numbers");
        List<Path> files;
        try {
            files = Files.readAllLines(numbers).stream()
                    .map(number -> selection.files().get(Integer.parseInt(number)))
                    .toList();
        } catch (IOException e) {
            throw JobFailure.io("read " + numbers, e, "Name another folder with --spill.");
        }
        waitingScans.put(selection.number(), files.stream().map(Path::toString).collect(Collectors.toSet()));
        return selection.removes() ? () -> catalog.remove(files) : () -> {};
    }
}
