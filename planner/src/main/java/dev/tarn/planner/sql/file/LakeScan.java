package dev.tarn.planner.sql.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.lake.LakeFormat;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.lake.TableVersion;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.Glob;
import dev.tarn.planner.files.LakeTables;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/** Builds the plan that reads a Delta or an Iceberg table. */
record LakeScan(FileScope scope, Span span) {
    static final Map<String, String> FUNCTIONS =
            Map.of("delta_scan", LakeFormat.DELTA, "iceberg_scan", LakeFormat.ICEBERG);

    private static final Pattern METADATA_FILE =
            Pattern.compile("(?s)(?:(.*)/)?metadata/([^/]+\\.metadata\\.json(?:\\.gz)?)");

    /** Empty unless the path is a table's folder. */
    Optional<Relation> at(String path) {
        if (path.isBlank() || Glob.isGlob(path) || Location.Remote.isWeb(path) || SqlPaths.isStandardInput(path)) {
            return Optional.empty();
        }
        var paths = new SqlPaths(scope, span);
        FileFinder.Resolved folder = paths.resolve(path);
        // A store is not asked whether a data file's name is also a folder's.
        boolean mayBeFolder = folder.location() instanceof Location.Remote remote
                ? !remote.isOnWeb() && !SqlPaths.hasDataExtension(path)
                : paths.finder().isLocalFolder(folder, span);
        return mayBeFolder
                ? FileFinder.reading(
                                "list " + folder.location(),
                                span,
                                () -> new LakeTables(scope.job().storage()).formatAt(folder.location()))
                        .map(format -> read(format, path, new TableVersion.Current()))
                : Optional.empty();
    }

    /** The options have DuckDB's names. */
    Relation called(String function, List<Option> given) {
        if (!Option.areNamedAfterFirst(given)) {
            throw new ScriptError(
                    span,
                    function + " takes the path of a table, and then options by name.",
                    "Write it as in " + function + "('lake/orders').");
        }
        String format = requireNonNull(FUNCTIONS.get(function));
        boolean isDelta = format.equals(LakeFormat.DELTA);
        var options = new OptionList(function, given.subList(1, given.size()));
        List<TableVersion> versions = new ArrayList<>();
        options.take(isDelta ? "version" : "snapshot_from_id")
                .ifPresent(number -> versions.add(
                        new TableVersion.Numbered(number.as(Type.LONG).bits())));
        options.take(isDelta ? "timestamp" : "snapshot_from_timestamp")
                .ifPresent(time -> versions.add(new TableVersion.AsOf(
                        Math.floorDiv(time.as(Type.TIMESTAMP_TZ).bits(), 1000))));
        if (!isDelta) {
            options.take("ref").ifPresent(name -> versions.add(new TableVersion.Reference(name.text())));
            options.ignore("allow_moved_paths");
        }
        options.finish();
        if (versions.size() > 1) {
            throw new ScriptError(span, "These options name more than one version of the table.", "Keep one of them.");
        }
        TableVersion version = versions.isEmpty() ? new TableVersion.Current() : versions.get(0);
        String path = FileFinder.requireName(given.get(0).text(), span);
        Matcher file = METADATA_FILE.matcher(path);
        return !isDelta && file.matches()
                ? read(
                        format,
                        Objects.requireNonNullElse(file.group(1), "."),
                        new TableVersion.MetadataFile(file.group(2), version))
                : read(format, path, version);
    }

    private Relation read(String format, String path, TableVersion version) {
        var paths = new SqlPaths(scope, span);
        FileFinder.Resolved folder = paths.resolve(path);
        if (folder.location() instanceof Location.Remote remote && remote.isOnWeb()) {
            throw new ScriptError(
                    span, "A web server cannot list a table's log.", "Read the table from a disk or a store.");
        }
        paths.refuseWrittenUnder(folder.location());
        LakeTable table = Sites.blame(
                span,
                () -> LakeFormat.named(format)
                        .open(scope.job().storage().tableAt(folder.name(), folder.location()), version));

        RelNode rows = new ScanRel(scope.cluster(), table.plan(), table.files(), Sites.of(span));
        for (LakeTable.EqualityDeletes deletes : table.deletes()) {
            rows = without(deletes, rows);
        }
        List<String> names = Plan.select(table.plan().columns(), table.shown()).stream()
                .map(Field::name)
                .toList();
        return Relations.named(new Relation(Algebra.pick(rows, table.shown()), names), List.of(), span);
    }

    private RelNode without(LakeTable.EqualityDeletes deletes, RelNode rows) {
        RelNode keys = new ScanRel(scope.cluster(), deletes.plan(), deletes.files(), Sites.of(span));
        var join = (JoinRel) JoinRel.onGroups(rows, deletes.keys(), keys, JoinRelType.ANTI, Sites.of(span));
        Expr isOlder = new Expr.Apply(
                Op.LESS,
                Type.BOOL,
                new Expr.Input(deletes.sequence(), Type.LONG),
                new Expr.Input(Algebra.width(rows) + deletes.keys().size(), Type.LONG));
        return join.with(
                rows,
                keys,
                Stream.concat(
                                join.conditions().stream(),
                                Stream.of(RexFactory.of(rows).value(isOlder)))
                        .toList());
    }
}
