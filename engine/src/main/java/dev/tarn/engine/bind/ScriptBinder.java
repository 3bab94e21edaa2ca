package dev.tarn.engine.bind;

import dev.tarn.engine.csharp.ExpressionBinder;
import dev.tarn.engine.csharp.Refusals;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Statement;
import dev.tarn.parser.Unsupported;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds a script's statements in order. */
public final class ScriptBinder {
    private static final List<String> SETTINGS = List.of("@@FeaturePreviews", "@@InternalDebug", "@@Diagnostics");

    private final Bindings bindings;
    private final Parameters parameters;
    private final PathBinder paths;
    private final ExpressionBinder constants;
    private final Mistakes mistakes;
    private final List<BoundScript.Output> outputs = new ArrayList<>();

    /** After a statement that could have defined anything was refused, further messages would only mislead. */
    private boolean blind;

    private ScriptBinder(JobSetting job) {
        bindings = new Bindings(job);
        parameters = new Parameters(job.parameters());
        paths = bindings.paths();
        constants = paths.constants();
        mistakes = bindings.newGroupOfMistakes();
    }

    public static BoundScript bind(List<Statement> statements, JobSetting job) {
        var binder = new ScriptBinder(job);
        binder.parameters.checkNames(statements);
        binder.statements(statements);
        return new BoundScript(
                List.copyOf(binder.outputs),
                binder.bindings.targets().rejects(),
                binder.bindings.errors(),
                binder.bindings.warnings());
    }

    private void statements(List<Statement> statements) {
        for (Statement statement : statements) {
            if (!blind || statement instanceof Unsupported) {
                boolean bound = mistakes.attempt(() -> {
                            statement(statement);
                            return true;
                        })
                        .isPresent();
                blind |= !bound
                        && (statement instanceof Unsupported
                                || statement instanceof Statement.If
                                || statement instanceof Statement.Raise);
            }
        }
    }

    private void statement(Statement statement) {
        if (statement instanceof Statement.Declare declare) {
            if (declare.mode() != Statement.Mode.EXTERNAL || !bindings.isDeclared(declare.variable())) {
                bindings.declare(declare.variable(), mistakes.attempt(() -> value(declare)));
            }
        } else if (statement instanceof Statement.Assign assign) {
            bindings.assign(
                    assign.variable(), mistakes.attempt(() -> new QueryBinder(bindings, paths).bind(assign.query())));
        } else if (statement instanceof Statement.Output output) {
            outputs.add(new OutputBinder(output, bindings, paths).bind());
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
            using.alias().ifPresent(alias -> bindings.types().alias(alias.text(), using.target()));
        } else {
            throw Refusals.of((Unsupported) statement);
        }
    }

    private Expr value(Statement.Declare declare) {
        Expression syntax = declare.value();
        Expr value = declare.type()
                .map(type -> constants.bindAs(syntax, bindings.types().resolve(type)))
                .orElseGet(() -> constants.typed(syntax));
        Optional<Expr> given = declare.mode() == Statement.Mode.EXTERNAL
                ? parameters.valueOf(declare.variable(), value.type())
                : Optional.empty();
        return given.orElseGet(() -> value.type().fitsColumn() ? constants.fold(value, syntax.span()) : value);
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
