package dev.tarn.planner.source;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** An output to a table of a writable source, apart from its rows. */
public final class SourceOutput {
    private final BoundScript.SourceTable target;
    private final DatabaseOutput.Table table;
    private final Targets targets;
    private final Span span;

    /** The database is asked for the table now, so that a mistake costs no work. */
    public SourceOutput(String source, TableName name, JobSetting job, Targets targets, Span span) {
        var databases = new Databases(job);
        databases.source(source, span);
        if (!job.storage().isWritable(source)) {
            throw new ScriptError(
                    span,
                    "The source " + source + " is only for reading.",
                    "To let scripts write to it, add writable = true under [sources." + source + "] in tarn.toml.");
        }
        target = new BoundScript.SourceTable(source, name.names());
        DatabaseOutput.Table stored = databases.find(source, name, span);
        table = targets.written(source, stored).orElse(stored);
        this.targets = targets;
        this.span = span;
    }

    public boolean exists() {
        return table.columns().isPresent();
    }

    /** See {@link DatabaseOutput.Table}. */
    public List<Field> columns() {
        return table.columns()
                .orElseThrow(() -> new ScriptError(
                        span,
                        "There is no table " + target + ".",
                        "Check its name and its schema, or create it first."));
    }

    /** The column that a name of any case stands for. */
    public Field column(String given) {
        List<Field> columns = columns();
        return Stream.concat(
                        columns.stream().filter(column -> column.name().equals(given)),
                        columns.stream().filter(column -> column.name().equalsIgnoreCase(given)))
                .findFirst()
                .orElseThrow(() -> new ScriptError(
                        span,
                        "The table " + target + " has no column '" + given + "'.",
                        Suggestions.instead(
                                given, columns.stream().map(Field::name).toList())));
    }

    /**
     * The plan gives the columns, and then any others that {@code order} sorts by.
     *
     * @param style has all of the format's arguments but the table
     */
    public BoundScript.Output of(
            RelNode plan, List<Field> given, List<Plan.SortKey> order, Format.Named style, Span statement) {
        boolean creates = style.isSet(DatabaseOutput.CREATE);
        if (creates && exists() && !style.isSet(DatabaseOutput.OVERWRITE)) {
            throw new ScriptError(
                    span,
                    "The table " + target + " already exists.",
                    style.isForSql()
                            ? "Write OR REPLACE or IF NOT EXISTS, or insert into it."
                            : "Add overwrite:true to replace it, or leave create out to add to it.");
        }
        List<Field> columns = creates
                ? given
                : given.stream()
                        .map(column -> new Field(column(column.name()).name(), column.type()))
                        .toList();
        List<String> names = columns.stream().map(Field::name).toList();
        names.stream()
                .filter(column -> Collections.frequency(names, column) > 1)
                .findFirst()
                .ifPresent(column -> {
                    throw new ScriptError(span, "The column '" + column + "' is given twice.", "Remove one of them.");
                });
        targets.claim(
                target.source(),
                creates ? new DatabaseOutput.Table(table.name(), table.identity(), Optional.of(columns)) : table,
                span);
        Map<String, String> arguments = new HashMap<>(style.arguments());
        arguments.put(DatabaseFormat.TABLE, table.name().toString());
        // A name that ended in the table's own could ask for compression, as shop.zip would.
        var file =
                new Sink.File(target + " (table)", new Format.Named(style.name(), arguments), columns, false, Map.of());
        return new BoundScript.Output(
                plan, names, order, target, Sites.blame(span, () -> Connectors.checked(file)), Sites.of(statement));
    }
}
