package dev.tarn.engine;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.Column;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Shuffle;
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
    /** One that has rows. Any other is never listed, and so is deleted. */
    private record NewFile(Path path, CatalogKey owner, Optional<TablePartition> partition) {}

    /** What is left to do once all outputs are written, and the size of the files. */
    record Written(Runnable listing, long bytes) {}

    Written write(StageLedger ledger, BoundScript.TableFiles table) {
        Stage stage = ledger.stage();
        List<NewFile> files = new ArrayList<>();
        long bytes;
        if (stage.sink() instanceof Sink.Parts parts) {
            var set = new OutputSet(
                    named -> {
                        files.add(fileNamed(Path.of(named.text()), files.size(), table));
                        return transaction.createUnlisted(
                                Iterables.getLast(files).path());
                    },
                    new Location.Local(table.folder()),
                    parts);
            bytes = OutputWriter.fill(host, ledger, set);
        } else {
            Path path = table.fileOf(0);
            OutputFile only = JobFailure.blaming(stage.site(), () -> transaction.createUnlisted(path));
            bytes = OutputWriter.fill(host, ledger, only, String.valueOf(path.getFileName()));
            if (ledger.rowsWritten() > 0) {
                files.add(new NewFile(path, table.owners().get(0), Optional.empty()));
            }
        }
        List<Field> columns = ((Sink.Output) stage.sink()).file().columns();
        List<String> ranges = JobFailure.blaming(
                stage.site(),
                () -> files.stream().map(file -> rangesOf(file.path(), columns)).toList());
        return new Written(
                () -> IntStream.range(0, files.size()).forEach(file -> list(files.get(file), ranges.get(file), table)),
                bytes);
    }

    /** The sink's path is that of an owner's file, or else spells a partition's values. */
    private static NewFile fileNamed(Path named, int count, BoundScript.TableFiles table) {
        List<String> steps = Streams.stream(table.folder().relativize(named))
                .map(Path::toString)
                .toList();
        if (table.keys().isEmpty()) {
            int owner = Integer.parseInt(steps.get(0));
            return new NewFile(table.fileOf(owner), table.owners().get(owner), Optional.empty());
        }
        TablePartition partition = TablePartition.ofPath(table.owners().get(0), steps, table.keys());
        return new NewFile(table.fileOf(count), partition.key(), Optional.of(partition));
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
        try (Shuffle rows = host.shuffle(ledger)) {
            Type type = ledger.stage().tree().plan().schema().get(0);
            var decoder = new BlockDecoder(List.of(type));
            var numbers = new Batch(new Column[] {new Column(type, BlockEncoder.MOST_ROWS)});
            Buckets kept = host.bucketsOf(rows);
            for (int bucket = 0; bucket < kept.bucketCount(); bucket++) {
                kept.forEachBlock(bucket, block -> {
                    decoder.open(block);
                    int count = decoder.rowsLeft();
                    numbers.clear();
                    decoder.read(numbers, 0, count);
                    IntStream.range(0, count)
                            .forEach(row -> files.add(
                                    selection.files().get(numbers.column(0).getInt(row))));
                });
            }
        }
        waitingScans.put(selection.number(), files.stream().map(Path::toString).collect(Collectors.toSet()));
        return selection.removes() ? () -> catalog.remove(files) : () -> {};
    }
}
