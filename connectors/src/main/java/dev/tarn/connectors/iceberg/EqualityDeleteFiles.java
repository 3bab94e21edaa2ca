package dev.tarn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionMap;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot's equality delete files, in groups that have the same keys. They may be of any size, so each group is one side of
 * an anti join. A file applies to the older rows of its own partition, or of all if it has none.
 */
final class EqualityDeleteFiles {
    /** The virtual columns of data files and delete files alike. */
    static final List<Field> VIRTUAL = List.of(new Field("$partition", Type.INT), new Field("$sequence", Type.LONG));

    private static final int NO_DELETES = -1;

    private final Table table;
    private final LakeLog log;
    private final Map<Keys, List<DeleteFile>> groups = new LinkedHashMap<>();
    private final PartitionMap<Integer> partitions;

    private record Keys(List<Integer> fieldIds, boolean isGlobal) {}

    EqualityDeleteFiles(Table table, @Nullable Snapshot snapshot, LakeLog log) throws IOException {
        this.table = table;
        this.log = log;
        partitions = PartitionMap.create(table.specs());
        for (ManifestFile manifest :
                snapshot == null ? List.<ManifestFile>of() : snapshot.deleteManifests(table.io())) {
            try (ManifestReader<DeleteFile> files =
                    ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
                for (DeleteFile file : files) {
                    if (file.content() == FileContent.EQUALITY_DELETES) {
                        add(file.copyWithoutStats());
                    }
                }
            }
        }
    }

    private void add(DeleteFile file) {
        IcebergTable.checkReadable(file, log);
        var keys = new Keys(
                file.equalityFieldIds().stream().sorted().toList(),
                requireNonNull(table.specs().get(file.specId())).isUnpartitioned());
        groups.computeIfAbsent(keys, first -> new ArrayList<>()).add(file);
        int next = partitions.size();
        partitions.computeIfAbsent(file.specId(), file.partition(), () -> next);
    }

    /** Those of {@link #VIRTUAL}. */
    List<Expr.Constant> valuesOf(ContentFile<?> file) {
        return List.of(
                Expr.Constant.of(
                        Kind.INT,
                        Objects.requireNonNullElse(partitions.get(file.specId(), file.partition()), NO_DELETES)),
                Expr.Constant.of(Kind.LONG, Objects.requireNonNullElse(file.dataSequenceNumber(), 0L)));
    }

    /** The columns, and then any keys that have since been dropped, and still tell which rows were deleted. */
    List<NestedField> withKeys(List<NestedField> columns) {
        List<NestedField> all = new ArrayList<>(columns);
        groups.keySet().stream()
                .flatMap(keys -> keys.fieldIds().stream())
                .distinct()
                .filter(id -> placeOf(id, columns) < 0)
                .forEach(id -> all.add(
                        NestedField.from(dropped(id)).withName("$dropped" + id).build()));
        return all;
    }

    private NestedField dropped(int id) {
        return new TreeMap<>(table.schemas())
                .descendingMap().values().stream()
                        .flatMap(schema -> schema.columns().stream())
                        .filter(column -> column.fieldId() == id)
                        .findFirst()
                        .orElseThrow(() -> log.lacks("equality deletes by a field inside a struct"));
    }

    private static int placeOf(int id, List<NestedField> columns) {
        return Iterables.indexOf(columns, column -> column.fieldId() == id);
    }

    /** The data's scan has {@code stored}, and then {@link #VIRTUAL}. */
    List<LakeTable.EqualityDeletes> scans(List<NestedField> stored, IcebergColumns columns, IcebergFiles files)
            throws IOException {
        List<LakeTable.EqualityDeletes> scans = new ArrayList<>();
        for (Map.Entry<Keys, List<DeleteFile>> group : groups.entrySet()) {
            List<Integer> keys = new ArrayList<>(group.getKey().fieldIds().stream()
                    .map(id -> placeOf(id, stored))
                    .toList());
            if (Plan.select(stored, keys).stream().anyMatch(IcebergColumns::hasNanos)) {
                // Keys that differ only in the digits that Tarn drops would match.
                throw log.lacks("equality deletes by nanoseconds");
            }
            Plan.Extract all = columns.planFor(Plan.select(stored, keys), VIRTUAL);
            List<Integer> used = new ArrayList<>(all.used());
            if (group.getKey().isGlobal()) {
                used.remove(keys.size());
            } else {
                keys.add(stored.size());
            }
            Function<String, InputFile> described = log.describe(group.getValue().stream()
                    .map(file -> files.pathOf(file.location()))
                    .toList());
            scans.add(new LakeTable.EqualityDeletes(
                    all.keeping(used),
                    group.getValue().stream()
                            .map(file -> described
                                    .apply(files.pathOf(file.location()))
                                    .withValues(valuesOf(file)))
                            .toList(),
                    keys,
                    stored.size() + 1));
        }
        return scans;
    }
}
