package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.files.Storage;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Destination;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.FileOutput;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * An output of numbered files in a folder, with a {@code key=value} folder for each partition column.
 *
 * @param fileName has {@code {*}} for the number, and is spelled as in U-SQL
 * @param keepsKeys whether the files hold the partition columns too
 */
public record FolderOutput(String folder, String fileName, List<Integer> keys, boolean keepsKeys) {
    public static final String USUAL_STEM = "data_{*}";

    /** The columns that the option names. */
    public static List<Integer> keysOf(Optional<Option> option, List<String> columns) {
        List<Integer> keys = new ArrayList<>();
        option.ifPresent(given -> given.texts().forEach(name -> {
            int column = Relations.indexOf(name, columns, "The table", given.span());
            if (keys.contains(column)) {
                throw given.wrong("has '" + name + "' twice", "Remove one of them.");
            }
            keys.add(column);
        }));
        return keys;
    }

    /** {@code files} says how to write them, given where. */
    public BoundScript.Output of(
            Relation rows, Function<Destination, FileOutput> files, SqlPaths paths, Span statement) {
        Span span = paths.span();
        List<Expr> given = Relations.values(rows);
        List<Integer> kept = Plan.leading(given.size()).stream()
                .filter(column -> keepsKeys || !keys.contains(column))
                .toList();
        List<Expr> values = new ArrayList<>(Plan.select(given, kept));
        List<String> names = new ArrayList<>(Plan.select(rows.names(), kept));
        var pattern = new StringBuilder(paths.spell(folder).replaceFirst("/*$", "/"));
        for (int key : keys) {
            String name = rows.names().get(key);
            if (!name.matches("[^./\\\\=?\\[\\]{}:%\\p{Cntrl}][^/\\\\=?\\[\\]{}:%\\p{Cntrl}]*")) {
                throw new ScriptError(
                        span,
                        "The column " + Excerpts.quote(name) + " cannot name a folder.",
                        "Give it a plain name with AS.");
            }
            String hole = keepsKeys ? name + "=" : name;
            values.add(Sites.blame(span, () -> paths.scope().binder(span).cast(given.get(key), Type.STRING)));
            names.add(hole);
            pattern.append(name).append("={").append(hole).append("}/");
        }
        Relation written = Relations.compute(rows, values, names);
        var start = new FileFinder.Resolved(
                pattern + fileName, paths.resolve(folder).location());
        BoundScript.Output output = files.apply(Destination.pattern(start, span))
                .of(written.plan(), written.fields(), written.order(), paths.finder(), statement);
        checkOlderKeys(start.location(), Plan.select(rows.names(), keys), paths);
        return output;
    }

    /** The root and a whole bucket hold many things, and are not read as one table. */
    private static void checkOlderKeys(Location start, List<String> names, SqlPaths paths) {
        Storage storage = paths.finder().storage();
        Optional<Location> misfit = FileFinder.reading("list " + start, paths.span(), () -> {
            Optional<Place> older = storage.isTop(start) ? Optional.empty() : storage.folderAt(start);
            return older.isEmpty()
                    ? Optional.empty()
                    : new OlderPartitions(names, storage).misfitIn(older.orElseThrow(), 0);
        });
        if (misfit.isPresent()) {
            throw new ScriptError(
                    paths.span(),
                    misfit.orElseThrow()
                            + " is partitioned by other keys, but would be read together with the new files.",
                    "Keep the folder's keys, write to another folder, or delete this one first.");
        }
    }
}
