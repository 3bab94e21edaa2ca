package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Streams;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredRanges;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.physical.SelectedFiles;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has a host write a table's new files, or find which of its old ones matter, and then tells the catalog. */
record TableWriter(Host host, Transaction transaction, JobCatalog catalog, Inspection inspection) {
    private static final long SMALLEST_FULL_FILE = 1 << 20;

    private record NewFile(Path path, CatalogKey owner, Optional<TablePartition> partition) {}

    /** What is left to do once all outputs are written, and the size of the files. */
    record Written(Runnable listing, long bytes) {}

    Written write(StageLedger ledger, BoundScript.TableFiles table) {
        Stage stage = ledger.stage();
        List<NewFile> files = new ArrayList<>();
        var sink = (Sink.Parts) stage.sink();
        // A change to one row rewrites its file, so none grows much beyond two splits.
        var set = new OutputSet(
                named -> {
                    NewFile file = newFile(Path.of(named.text()), files.size(), table);
                    files.add(file);
                    return transaction.createUnlisted(file.path());
                },
                new Location.Local(table.folder()),
                sink,
                Math.max(SMALLEST_FULL_FILE, 2 * host.capacity().tuning().splitBytes()));
        host.write(ledger, set);
        if (ledger.rowsWritten() > 0) {
            JobFailure.blame(stage.site(), set::end);
        }
        List<Field> columns = sink.file().columns();
        List<String> ranges = JobFailure.blaming(
                stage.site(),
                () -> files.stream().map(file -> rangesOf(file.path(), columns)).toList());
        return new Written(
                () -> IntStream.range(0, files.size()).forEach(file -> list(files.get(file), ranges.get(file), table)),
                set.bytes());
    }

    /** The sink's path spells a partition's values, or else the number of an owner if there are several. */
    private static NewFile newFile(Path named, int number, BoundScript.TableFiles table) {
        List<String> steps = Streams.stream(table.folder().relativize(named))
                .map(Path::toString)
                .toList();
        CatalogKey owner = table.owners().get(table.owners().size() > 1 ? Integer.parseInt(steps.get(0)) : 0);
        Optional<TablePartition> partition = table.keys().isEmpty()
                ? Optional.empty()
                : Optional.of(TablePartition.ofPath(owner, steps, table.keys()));
        return new NewFile(
                table.fileOf(number), partition.map(TablePartition::key).orElse(owner), partition);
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
    Runnable select(StageLedger ledger, BoundScript.Selection selection, SelectedFiles waitingScans) {
        List<Path> files = new ArrayList<>();
        host.writePieces(
                ledger,
                (position, piece) -> new String(
                                piece.block(), 0, (int) piece.summary().storedBytes(), US_ASCII)
                        .lines()
                        .forEach(number -> files.add(selection.files().get(Integer.parseInt(number)))));
        waitingScans.put(selection.number(), files.stream().map(Path::toString).collect(Collectors.toSet()));
        return selection.removes() ? () -> catalog.remove(files) : () -> {};
    }
}
