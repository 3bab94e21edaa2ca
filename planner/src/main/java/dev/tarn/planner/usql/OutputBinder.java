package dev.tarn.planner.usql;

import dev.tarn.api.Outputter;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.TableName;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Statement;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Destination;
import dev.tarn.planner.source.FileOutput;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import dev.tarn.planner.source.Mistakes;
import dev.tarn.planner.source.SourceOutput;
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
        Optional<Writer> writer = mistakes.attempt(this::writer);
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
        BoundScript.Output output = writer.orElseThrow().of(plan, rows.fields(), order);
        checkColumns(((Sink.Output) output.sink()).file(), rows.fields());
        return output;
    }

    private interface Writer {
        BoundScript.Output of(RelNode plan, List<Field> columns, List<Plan.SortKey> order);
    }

    /** What can be checked without the rows. */
    private Writer writer() {
        Optional<FormatArguments> arguments =
                FormatCall.of(syntax.format(), "Outputters").map(this::argumentsOf);
        if (arguments
                .filter(given -> given.format().equals(DatabaseFormat.NAME))
                .isPresent()) {
            return ofPlainTypes(table((Format.Named) arguments.orElseThrow().outputFormat()));
        }
        FileOutput files = files(arguments);
        Writer writer = (plan, columns, order) -> files.of(plan, columns, order, paths.finder(), syntax.span());
        return files.format() instanceof Format.Custom custom
                        && custom.instance().isForeign()
                ? writer
                : ofPlainTypes(writer);
    }

    /** Only .NET code can write a value of a user's type. */
    private Writer ofPlainTypes(Writer writer) {
        return (plan, columns, order) -> {
            columns.forEach(
                    column -> Rowset.refuseUserType(column, syntax.format().span()));
            return writer.of(plan, columns, order);
        };
    }

    private Writer table(Format.Named format) {
        Span call = syntax.format().span();
        String table = format.argument(DatabaseFormat.TABLE)
                .orElseThrow(() -> new ScriptError(
                        call, "Outputters.Jdbc needs a table.", "Write Outputters.Jdbc(table:\"totals\")."));
        var output = new SourceOutput(
                paths.constants().constant(syntax.path(), Type.STRING).text(),
                Sites.blame(call, () -> TableName.parse(table)),
                bindings.job(),
                bindings.targets(),
                syntax.path().span());
        return (plan, columns, order) -> output.of(plan, columns, order, format, syntax.span());
    }

    private FileOutput files(Optional<FormatArguments> arguments) {
        Format format = arguments
                .map(FormatArguments::outputFormat)
                .orElseGet(() -> new Format.Custom(
                        UserOperatorBinder.instance(syntax.format(), paths.constants(), Outputter.class), false));
        Destination destination = paths.destination(syntax.path(), format);
        bindings.targets().claim(destination);
        return new FileOutput(
                destination,
                format,
                Set.of(arguments.map(FormatArguments::extension).orElse("")),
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
