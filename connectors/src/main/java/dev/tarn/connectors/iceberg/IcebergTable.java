package dev.tarn.connectors.iceberg;

import com.google.common.collect.Lists;
import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.FileListing;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TableEntry;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.lake.TableVersion;
import dev.tarn.core.plan.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionUtil;

/** One snapshot of a table. */
final class IcebergTable implements FileListing {
    private static final int MANIFESTS_AT_ONCE = 8;

    private final LakeLog log;
    private final IcebergFiles files;
    private final TableScan scan;
    private final IcebergColumns columns;
    private final EqualityDeleteFiles equalityDeletes;
    private final List<NestedField> stored;

    private IcebergTable(LakeLog log, TableMetadata metadata, TableVersion version) throws IOException {
        if (!metadata.encryptionKeys().isEmpty()) {
            throw log.lacks("encryption");
        }
        this.log = log;
        files = new IcebergFiles(log.storage(), metadata.location());
        Table table = new BaseTable(
                new StaticTableOperations(metadata, files), log.storage().name(), report -> {});
        scan = at(version, table.newScan());
        columns = new IcebergColumns(table, log);
        equalityDeletes = new EqualityDeleteFiles(table, scan.snapshot(), log);
        stored = equalityDeletes.withKeys(scan.schema().columns());
    }

    static LakeTable open(LakeLog log, TableVersion version) {
        return log.reading(() -> {
            TableVersion.MetadataFile file = version instanceof TableVersion.MetadataFile named
                    ? named
                    : new TableVersion.MetadataFile(CurrentMetadata.find(log), version);
            var table = new IcebergTable(
                    log,
                    TableMetadataParser.read(new IcebergFiles(log.storage(), ""), CurrentMetadata.FOLDER + file.name()),
                    file.inIt());
            return new LakeTable(
                    table.columns.planFor(table.stored, EqualityDeleteFiles.VIRTUAL),
                    Plan.leading(table.scan.schema().columns().size()),
                    table,
                    table.equalityDeletes.scans(table.stored, table.columns, table.files));
        });
    }

    private static TableScan at(TableVersion version, TableScan current) {
        if (version instanceof TableVersion.Numbered snapshot) {
            return current.useSnapshot(snapshot.number());
        }
        if (version instanceof TableVersion.AsOf time) {
            return current.asOfTime(time.epochMillis());
        }
        return version instanceof TableVersion.Reference reference ? current.useRef(reference.name()) : current;
    }

    static void checkReadable(ContentFile<?> file, LakeLog log) {
        if (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN) {
            throw log.lacks((file.content() == FileContent.DATA ? "data" : "delete") + " files in " + file.format());
        }
        if (file.keyMetadata() != null) {
            throw log.lacks("encryption");
        }
    }

    @Override
    public List<InputFile> matching(Expr bounds, Predicate<List<Expr.Constant>> values) {
        return log.reading(() -> {
            List<FileScanTask> tasks = tasksOf(
                    new IcebergFilters(stored.subList(0, scan.schema().columns().size()))
                            .translate(bounds)
                            .map(scan::filter)
                            .orElse(scan));
            tasks.removeIf(task -> !values.test(equalityDeletes.valuesOf(task.file())));
            List<String> paths = new ArrayList<>();
            for (FileScanTask task : tasks) {
                Stream.<ContentFile<?>>concat(Stream.of(task.file()), positionDeletesOf(task))
                        .forEach(file -> {
                            checkReadable(file, log);
                            paths.add(files.pathOf(file.location()));
                        });
            }
            Function<String, InputFile> described = log.describe(paths).compose(files::pathOf);
            return tasks.stream().map(task -> inputOf(task, described)).toList();
        });
    }

    /** The oldest first, whichever manifest was read first. */
    private static List<FileScanTask> tasksOf(TableScan scan) throws IOException {
        ExecutorService readers = Executors.newFixedThreadPool(MANIFESTS_AT_ONCE);
        try (CloseableIterable<FileScanTask> planned = scan.planWith(readers).planFiles()) {
            List<FileScanTask> tasks = Lists.newArrayList(planned);
            tasks.sort(Comparator.<FileScanTask>comparingLong(
                            task -> Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                    .thenComparing(task -> task.file().location()));
            return tasks;
        } finally {
            readers.shutdown();
        }
    }

    private static Stream<DeleteFile> positionDeletesOf(FileScanTask task) {
        return task.deletes().stream().filter(file -> file.content() == FileContent.POSITION_DELETES);
    }

    private InputFile inputOf(FileScanTask task, Function<String, InputFile> described) {
        List<TableEntry.Deletes> deletes = positionDeletesOf(task)
                .<TableEntry.Deletes>map(file -> file.format() == FileFormat.PUFFIN
                        ? new TableEntry.StoredVector(described.apply(file.location()), file.contentOffset())
                        : new TableEntry.PositionFile(
                                described.apply(file.location()), task.file().location()))
                .toList();
        // A file that was once a Hive table's lacks the columns that it is partitioned by.
        Map<Integer, ?> partition = PartitionUtil.constantsMap(task);
        Map<String, Expr.Constant> defaults = new HashMap<>();
        for (NestedField column : stored) {
            Object value =
                    partition.containsKey(column.fieldId()) ? partition.get(column.fieldId()) : column.initialDefault();
            if (value != null) {
                defaults.put(column.name(), columns.constantOf(value, column));
            }
        }
        return described
                .apply(task.file().location())
                .withValues(equalityDeletes.valuesOf(task.file()))
                .listedAs(new TableEntry(deletes, defaults));
    }
}
