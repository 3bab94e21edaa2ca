package dev.tarn.planner.usql;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Statement;
import dev.tarn.parser.Unsupported;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.NotInLibrary;
import dev.tarn.planner.csharp.Refusals;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Mistakes;
import dev.tarn.planner.usql.scope.Bindings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Binds a script's statements in order. */
public final class ScriptBinder {
    private static final List<String> SETTINGS = List.of("@@FeaturePreviews", "@@InternalDebug", "@@Diagnostics");

    private final Bindings bindings;
    private final Parameters parameters;
    private final ExpressionBinder constants;
    private final Mistakes mistakes;

    /** After a statement that could have defined anything was refused, further messages would only mislead. */
    private boolean blind;

    private boolean returned;

    private ScriptBinder(Bindings bindings, Parameters parameters) {
        this.bindings = bindings;
        this.parameters = parameters;
        constants = bindings.constants();
        mistakes = bindings.newGroupOfMistakes();
    }

    /** {@code wanted} names a rowset for the caller to read, if any. */
    public static BoundScript bind(List<Statement> statements, JobSetting job, Optional<String> wanted) {
        var bindings = new Bindings(job);
        var binder = new ScriptBinder(bindings, new Parameters(job.parameters(), job.culture()));
        binder.parameters.checkNames(statements);
        binder.statements(statements);
        bindings.assemblies().compile();
        List<BoundScript.Output> outputs = new ArrayList<>(bindings.outputs());
        if (bindings.errors().isEmpty()) {
            outputs.addAll(bindings.insertions().outputs(job.catalog()));
            wanted.flatMap(name -> binder.mistakes.attempt(() -> bindings.rowset(new Name(name, new Span(0, 0)))))
                    .ifPresent(rows -> outputs.add(BoundScript.Output.forCaller(rows.plan(), rows.fields())));
        }
        return new BoundScript(
                outputs,
                bindings.targets().rejects(),
                bindings.assemblies().newJars(),
                bindings.evaluation(),
                bindings.errors(),
                bindings.warnings());
    }

    static void bindBody(List<Statement> body, Bindings bindings) {
        var binder = new ScriptBinder(bindings, new Parameters(Map.of(), ""));
        binder.statements(body);
        binder.mistakes.stopIfAny();
    }

    private void statements(List<Statement> statements) {
        for (Statement statement : statements) {
            if (!returned && (!blind || statement instanceof Unsupported || statement instanceof Statement.Reference)) {
                boolean bound = mistakes.attempt(() -> {
                            statement(statement);
                            return true;
                        })
                        .isPresent();
                blind |= !bound
                        && (statement instanceof Unsupported
                                || statement instanceof Statement.If
                                || statement instanceof Statement.Raise
                                || statement instanceof Statement.Reference
                                || (statement instanceof CatalogStatement
                                        && !(statement instanceof CatalogStatement.Insert)));
            }
        }
    }

    private void statement(Statement statement) {
        if (statement instanceof Statement.Declare declare) {
            if (declare.mode() != Statement.Mode.EXTERNAL || !bindings.isDeclared(declare.variable())) {
                bindings.declare(declare.variable(), mistakes.attempt(() -> value(declare)));
            }
        } else if (statement instanceof Statement.Assign assign) {
            bindings.assign(assign.variable(), mistakes.attempt(() -> new QueryBinder(bindings).bind(assign.query())));
        } else if (statement instanceof Statement.Output output) {
            bindings.outputs().add(new OutputBinder(output, bindings, bindings.paths()).bind());
        } else if (statement instanceof Statement.Assert assertion) {
            bindings.outputs().add(new AssertBinder(assertion, bindings).bind());
        } else if (statement instanceof Statement.If choice) {
            statements(choice.branches().stream()
                    .filter(branch -> constants
                                    .fold(
                                            constants.condition(branch.condition()),
                                            branch.condition().span())
                                    .bits()
                            != 0)
                    .map(Statement.Branch::body)
                    .findFirst()
                    .orElse(choice.otherwise()));
        } else if (statement instanceof Statement.Raise raise) {
            raise(raise);
        } else if (statement instanceof Statement.Setting setting) {
            set(setting);
        } else if (statement instanceof Statement.Using using) {
            bindings.types().use(using);
        } else if (statement instanceof Statement.Reference reference) {
            bindings.assemblies().reference(reference.assembly(), bindings);
        } else if (statement instanceof Statement.Deploy deploy) {
            deploy.resources().forEach(resource -> bindings.assemblies().deploy(resource, bindings.paths()));
        } else if (statement instanceof CatalogStatement catalog) {
            returned = catalog instanceof CatalogStatement.Return;
            new CatalogBinder(bindings).bind(catalog);
        } else {
            throw Refusals.of((Unsupported) statement);
        }
    }

    private Expr value(Statement.Declare declare) {
        Optional<Type> type;
        try {
            type = declare.type().map(bindings.types()::resolve);
        } catch (NotInLibrary ofDotNet) {
            return bindings.valueOf(
                    new Expression.Cast(
                            declare.type().orElseThrow(),
                            declare.value(),
                            declare.value().span()),
                    Optional.empty());
        }
        Optional<Expr> given = declare.mode() == Statement.Mode.EXTERNAL
                ? parameters.valueOf(
                        declare.variable(),
                        type.orElseGet(() -> constants.typed(declare.value()).type()))
                : Optional.empty();
        return given.orElseGet(() -> bindings.valueOf(declare.value(), type));
    }

    private void raise(Statement.Raise raise) {
        var message = new ScriptError(
                raise.span(),
                constants.constant(raise.message(), Type.STRING).text(),
                "The script raised this itself.");
        if (raise.isError()) {
            throw message;
        }
        bindings.warn(message);
    }

    private void set(Statement.Setting setting) {
        Name name = setting.variable();
        if (!SETTINGS.contains(name.text())) {
            bindings.warn(
                    new ScriptError(name.span(), name.text() + " has no effect in Tarn.", "Remove the statement."));
        }
        if (constants
                .fold(constants.column(setting.value()), name.span())
                .text()
                .contains("EmptyStringAsNullWhenQuoting:on")) {
            throw new ScriptError(
                    setting.value().span(),
                    "Tarn does not support this switch.",
                    "Give the extractor nullEscape:\"\" instead.");
        }
    }
}
