package dev.tarn.connectors.delta;

import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.FileListing;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TableEntry;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.lake.TableVersion;
import dev.tarn.core.store.Location;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Snapshot;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** One version of a table. Its partition columns are virtual, since only the log has their values. */
final class DeltaTable implements FileListing {
    /** Kernel may know of others, but they could change what a data file means. A column of a new type is refused by itself. */
    private static final Pattern KNOWN_FEATURE = Pattern.compile(
            "(columnMapping|deletionVectors|timestampNtz|typeWidening|v2Checkpoint|vacuumProtocolCheck|variantType|variantShredding)(-preview)?");

    private final LakeLog log;
    private final Snapshot snapshot;
    private final DeltaSchema schema;

    private record DataFile(
            String path, long written, List<Expr.Constant> values, Optional<DeletionVectorDescriptor> vector) {
        Optional<String> pathOfVector() {
            return vector.filter(DeletionVectorDescriptor::isOnDisk)
                    .map(stored -> stored.getStorageType().equals(DeletionVectorDescriptor.PATH_DV_MARKER)
                            ? Location.decode(stored.getPathOrInlineDv())
                            : KernelFiles.pathOf(stored.getAbsolutePath(KernelFiles.ROOT)));
        }
    }

    private DeltaTable(LakeLog log, TableVersion version) {
        this.log = log;
        snapshot = withEngine(engine -> snapshotAt(version, engine));
        for (String feature : snapshot.getProtocol().getReaderFeatures()) {
            if (!KNOWN_FEATURE.matcher(feature).matches()) {
                throw log.lacks("the feature " + feature);
            }
        }
        schema = new DeltaSchema(snapshot, log);
    }

    static LakeTable open(LakeLog log, TableVersion version) {
        return log.reading(() -> {
            var table = new DeltaTable(log, version);
            return new LakeTable(table.schema.plan(), table.schema.shown(), table, List.of());
        });
    }

    private <T> T withEngine(IOFunction<Engine, T> work) {
        return log.storage()
                .withWorkspace(workspace -> log.reading(() -> {
                    try {
                        return work.apply(new KernelEngine(log.storage(), workspace));
                    } catch (TableNotFoundException e) {
                        throw log.failure(
                                "there is no log in its _delta_log", "Name the folder that holds _delta_log.");
                    } catch (KernelException e) {
                        throw new KernelException(
                                String.valueOf(e.getMessage())
                                        .replace(KernelFiles.ROOT, log.storage().name()),
                                e);
                    }
                }));
    }

    private static Snapshot snapshotAt(TableVersion version, Engine engine) {
        SnapshotBuilder builder = TableManager.loadSnapshot(KernelFiles.ROOT);
        if (version instanceof TableVersion.Numbered numbered) {
            return builder.atVersion(numbered.number()).build(engine);
        }
        Snapshot latest = builder.build(engine);
        return version instanceof TableVersion.AsOf time && time.epochMillis() < latest.getTimestamp(engine)
                ? TableManager.loadSnapshot(KernelFiles.ROOT)
                        .atTimestamp(time.epochMillis(), latest)
                        .build(engine)
                : latest;
    }

    @Override
    public List<InputFile> matching(Expr bounds, Predicate<List<Expr.Constant>> values) {
        return withEngine(engine -> {
            ScanBuilder all = snapshot.getScanBuilder();
            ScanBuilder scan = new KernelPredicates(schema.stored())
                    .translate(bounds)
                    .map(all::withFilter)
                    .orElse(all);
            List<DataFile> files = new ArrayList<>();
            try (CloseableIterator<Row> rows = Utils.intoRows(scan.build().getScanFiles(engine))) {
                rows.map(this::dataFileOf)
                        .filter(file -> values.test(file.values()))
                        .forEachRemaining(files::add);
            }
            // The log is replayed from its end, and the order must not depend on where its checkpoints are.
            files.sort(Comparator.comparingLong(DataFile::written).thenComparing(DataFile::path));
            return described(files);
        });
    }

    private DataFile dataFileOf(Row row) {
        return new DataFile(
                Location.decode(InternalScanFileUtils.getFilePath(row)),
                new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)).getModificationTime(),
                schema.partitionValues(InternalScanFileUtils.getPartitionValues(row)),
                Optional.ofNullable(InternalScanFileUtils.getDeletionVectorDescriptorFromRow(row)));
    }

    private List<InputFile> described(List<DataFile> files) throws IOException {
        Function<String, InputFile> stored = log.describe(files.stream()
                .flatMap(file -> Stream.concat(Stream.of(file.path()), file.pathOfVector().stream()))
                .toList());
        return files.stream()
                .map(file -> stored.apply(file.path())
                        .withValues(file.values())
                        .listedAs(new TableEntry(
                                file.vector().stream()
                                        .map(vector -> deletesOf(
                                                vector, file.pathOfVector().map(stored)))
                                        .toList(),
                                Map.of())))
                .toList();
    }

    private static TableEntry.Deletes deletesOf(DeletionVectorDescriptor vector, Optional<InputFile> file) {
        return file.isPresent()
                ? new TableEntry.StoredVector(file.get(), vector.getOffset().orElse(0))
                : new TableEntry.InlineVector(Base64.getEncoder().encodeToString(vector.inlineData()));
    }
}
