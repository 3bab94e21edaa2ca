package dev.tarn.planner.usql;

import dev.tarn.api.Outputter;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Statement;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Destination;
import dev.tarn.planner.source.FileOutput;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import dev.tarn.planner.source.Mistakes;
import dev.tarn.planner.source.TextOptions;
import dev.tarn.planner.usql.query.Amounts;
import dev.tarn.planner.usql.query.Keys;
import dev.tarn.planner.usql.query.Projector;
import dev.tarn.planner.usql.query.UserOperatorBinder;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.PathBinder;
import dev.tarn.planner.usql.scope.Rowset;
import dev.tarn.planner.usql.source.FormatCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Binds an OUTPUT: its rows, their order, and the files that take them. */
record OutputBinder(Statement.Output syntax, Bindings bindings, PathBinder paths) {
    BoundScript.Output bind() {
        syntax.expiration()
                .ifPresent(span -> bindings.warn(new ScriptError(
                        span,
                        "EXPIRATION has no effect in Tarn, so the file stays until it is deleted.",
                        "Remove the clause, and delete old files by other means.")));
        Mistakes mistakes = bindings.newGroupOfMistakes();
        Optional<FileOutput> files = mistakes.attempt(this::files);
        Rowset rows = new QueryBinder(bindings)
                .bind(syntax.rows())
                .as(
                        syntax.rows() instanceof Query.Variable variable
                                ? variable.name().text()
                                : "");
        ExpressionBinder keys = ExpressionBinder.over(rows.scope(), bindings);
        var projector = new Projector(rows.plan());
        List<Plan.SortKey> order = syntax.order().stream()
                .flatMap(given -> given.items().stream())
                .map(item -> projector.sortKey(Keys.over(keys).bind(item.key()), item.descending()))
                .toList();
        RelNode all = projector.build();
        RelNode plan = syntax.order()
                .filter(given -> given.offset().isPresent() || given.fetch().isPresent())
                .map(given -> Amounts.limit(all, given, order, keys))
                .orElse(all);
        mistakes.stopIfAny();
        if (!(files.orElseThrow().format() instanceof Format.Custom custom
                && custom.instance().isForeign())) {
            rows.fields()
                    .forEach(column ->
                            Rowset.refuseUserType(column, syntax.format().span()));
        }
        BoundScript.Output output = files.orElseThrow().of(plan, rows.fields(), order, paths.finder(), syntax.span());
        checkColumns(((Sink.Output) output.sink()).file(), rows.fields());
        return output;
    }

    /** What can be checked without the rows. */
    private FileOutput files() {
        Optional<FormatCall> call = FormatCall.of(syntax.format(), "Outputters");
        Optional<FormatArguments> arguments = call.map(this::argumentsOf);
        Format format = arguments
                .map(FormatArguments::outputFormat)
                .orElseGet(() -> new Format.Custom(
                        UserOperatorBinder.instance(syntax.format(), paths.constants(), Outputter.class), false));
        Destination destination = paths.destination(syntax.path(), format);
        bindings.targets().claim(destination);
        return new FileOutput(
                destination,
                format,
                Set.of(arguments
                        .map(given -> given.format().toLowerCase(Locale.ROOT))
                        .orElse("")),
                arguments.filter(given -> given.isSet("outputHeader")).isPresent(),
                arguments.filter(given -> given.isSet("overwrite")).isPresent()
                        ? OutputPattern.Replaces.MATCHING_FOLDERS
                        : OutputPattern.Replaces.OWN_FILES,
                syntax.format().span());
    }

    private FormatArguments argumentsOf(FormatCall call) {
        return call.bind(FormatParameters.forWriting(call.formatAmong(Connectors::outputs)), paths);
    }

    private void checkColumns(Sink.File file, List<Field> columns) {
        for (Field column : columns) {
            if (!TextOptions.canHold(column.type())
                    && (file.format() instanceof TextFormat || !file.columns().contains(column))) {
                throw new ScriptError(
                        syntax.format().span(),
                        "The column '" + column.name() + "' is a " + column.type() + ", which text cannot hold.",
                        "Turn it into text first: string.Join(\",\", " + column.name() + ").");
            }
        }
    }
}
