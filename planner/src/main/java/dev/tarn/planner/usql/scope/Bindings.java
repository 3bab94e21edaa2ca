package dev.tarn.planner.usql.scope;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Definition;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptLimits;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.parser.TypeName;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.csharp.DotNet;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.ForeignBinder;
import dev.tarn.planner.csharp.NotInLibrary;
import dev.tarn.planner.csharp.Reported;
import dev.tarn.planner.csharp.Scope;
import dev.tarn.planner.csharp.ScriptContext;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.csharp.Types;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.Mistakes;
import dev.tarn.planner.source.Targets;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableReader;
import dev.tarn.planner.source.table.TableView;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;

/** What a script, or one body that it uses, has bound so far. A name whose definition had a mistake stays bound, to nothing. */
public final class Bindings implements ScriptContext {
    private static final int DEEPEST_CALL = 50;
    private static final int MOST_UNUSED_SHOWN = 100;

    private final JobBindings shared;
    private final List<Callee> callers;
    private final Types types;
    private final Map<String, Optional<Expr>> scalars = new LinkedHashMap<>();
    private final Map<String, Binding> rowsets = new LinkedHashMap<>();
    private final Map<String, Callee> locals;
    private final Map<String, Expr> exported = new LinkedHashMap<>();
    private final Map<String, Map<String, Expr>> packages = new HashMap<>();
    private final Set<Name> unused = new LinkedHashSet<>();
    private Namespace namespace;

    private record Binding(Name name, Optional<Rowset> rowset) {}

    public Bindings(JobSetting job) {
        this(JobBindings.of(job), List.of(), Namespace.of(job.catalog()), Map.of());
    }

    private Bindings(JobBindings shared, List<Callee> callers, Namespace namespace, Map<String, Callee> locals) {
        this.shared = shared;
        this.callers = callers;
        this.namespace = namespace;
        this.locals = new HashMap<>(locals);
        types = new Types(shared.assemblies());
    }

    /** For a body, which sees neither these variables nor this USE. */
    public Bindings enter(Callee callee, Span call) {
        if (callers.size() == DEEPEST_CALL) {
            // It ends the compile, since each caller would otherwise go on to its next call.
            throw JobFailure.user(
                            "The calls that lead to " + callee.name() + " nest more than " + DEEPEST_CALL + " deep.",
                            "Bodies are inlined, so one that uses itself needs an IF that ends it.")
                    .at(Sites.of(call));
        }
        countQuery();
        return new Bindings(
                shared,
                Stream.concat(callers.stream(), Stream.of(callee)).toList(),
                callee.namespace(),
                callee.locals());
    }

    public void countQuery() {
        shared.countQuery();
    }

    public JobSetting job() {
        return shared.job();
    }

    public Catalog catalog() {
        return job().catalog();
    }

    public Targets targets() {
        return shared.targets();
    }

    public Insertions insertions() {
        return shared.insertions();
    }

    public Assemblies assemblies() {
        return shared.assemblies();
    }

    public List<BoundScript.Output> outputs() {
        return shared.outputs();
    }

    public RelOptCluster cluster() {
        return shared.cluster();
    }

    public Namespace namespace() {
        return namespace;
    }

    public void use(Namespace chosen) {
        namespace = chosen;
    }

    @Override
    public Types types() {
        return types;
    }

    @Override
    public ConstantEvaluator evaluator() {
        EvaluationContext evaluation = evaluation();
        ConstantEvaluator own = job().evaluators().apply(evaluation);
        return expression -> {
            Expr rest = !expression.contains(Expr::isForeign)
                    ? expression
                    : expression.rewrite(part ->
                            part.isForeign() ? job().dotNet().evaluate((Expr.Apply) part, evaluation.code()) : part);
            return expression.isForeign() ? (Expr.Constant) rest : own.evaluate(rest);
        };
    }

    @Override
    public Optional<DotNet> dotNet() {
        return Optional.of(assemblies().dotNet());
    }

    public EvaluationContext evaluation() {
        return job().evaluation().withCode(assemblies().code());
    }

    @Override
    public Optional<Expr> intrinsic(String dottedName, List<Expression> arguments, Span span) {
        return new Intrinsics(this).find(dottedName, arguments, span);
    }

    public ExpressionBinder constants() {
        return ExpressionBinder.over(Scope.EMPTY, this);
    }

    public PathBinder paths() {
        return new PathBinder(new FileFinder(job().storage()), constants());
    }

    public Rowset rowsOf(Table table, Span span) {
        return new Rowset(
                new TableReader(new TableView(table, false, span), job(), insertions(), cluster()).rows(),
                table.definition().names());
    }

    /** What a variable holds: a constant, or for a type that no column can have, the expression that makes the value. */
    public Expr valueOf(Expression syntax, Optional<Type> type) {
        Expr value = type.map(declared -> constants().bindAs(syntax, declared))
                .orElseGet(() -> constants().typed(syntax));
        // Each use of such a variable is a copy, so a few that use each other twice could fill any memory.
        var parts = new AtomicInteger();
        if (value.contains(part -> parts.incrementAndGet() > ScriptLimits.TOKENS)) {
            throw ScriptLimits.exceeded(
                    syntax.span(),
                    "With its variables written out, this value has more tokens",
                    ScriptLimits.TOKENS,
                    "Use them fewer times.");
        }
        if (value.type().fitsColumn()) {
            return constants().fold(value, syntax.span());
        }
        assemblies().dotNet().define(value, new DotNet.Definition(syntax, type, constants()));
        return value;
    }

    /** A type of Tarn's, or else of the script's C#. */
    public Type resolve(TypeName name) {
        try {
            return types.resolve(name);
        } catch (NotInLibrary reason) {
            return new ForeignBinder(constants(), reason).resolve(name);
        }
    }

    /** Each column must have a type. */
    public List<Field> fieldsOf(List<Source.Column> columns) {
        Rowset.uniqueNames(columns.stream().map(Source.Column::name).toList());
        return columns.stream()
                .map(column -> fieldOf(column.name(), column.type()))
                .toList();
    }

    public Field fieldOf(Name name, Optional<TypeName> typeName) {
        Type type = resolve(typeName.orElseThrow(() -> new ScriptError(
                name.span(), "The column '" + name.text() + "' has no type.", "Write one after its name.")));
        if (!type.fitsColumn()) {
            throw new ScriptError(name.span(), "A column cannot hold a " + type + ".", "For a list, use SQL.ARRAY<T>.");
        }
        return new Field(name.text(), type);
    }

    public Mistakes newGroupOfMistakes() {
        return new Mistakes(shared.errors());
    }

    public List<ScriptError> errors() {
        return shared.errors().stream()
                .sorted(Comparator.comparingInt(error -> error.span().start()))
                .toList();
    }

    @Override
    public void warn(ScriptError warning) {
        shared.warnings().add(warning);
    }

    /** A rowset may look unused only because the statement that uses it has an error. */
    public List<ScriptError> warnings() {
        return Stream.concat(shared.warnings().stream(), shared.errors().isEmpty() ? unusedRowsets() : Stream.empty())
                .toList();
    }

    public boolean isDeclared(Name name) {
        return scalars.containsKey(name.text());
    }

    public void declare(Name name, Optional<Expr> value) {
        if (rowsets.containsKey(name.text())
                || locals.containsKey(name.text())
                || scalars.putIfAbsent(name.text(), value) != null) {
            throw taken(name);
        }
    }

    public void assign(Name name, Optional<Rowset> rowset) {
        if (isDeclared(name) || locals.containsKey(name.text())) {
            throw taken(name);
        }
        rowsets.put(name.text(), new Binding(name, rowset));
        unused.add(name);
    }

    public void declareLocal(Name name, ObjectKind kind, Definition definition) {
        var callee = new Callee(name.text(), kind, definition, namespace, Map.copyOf(locals));
        if (isDeclared(name) || rowsets.containsKey(name.text()) || locals.putIfAbsent(name.text(), callee) != null) {
            throw taken(name);
        }
    }

    public Optional<Callee> local(String name) {
        return Optional.ofNullable(locals.get(name));
    }

    public void export(Name name, Expr value) {
        declare(name, Optional.of(value));
        exported.put(name.text(), value);
    }

    public void importAs(String alias, Bindings body) {
        packages.put(alias, body.exported);
    }

    /** The variables that a package exports, if the script has imported one by that name. */
    Optional<Map<String, Expr>> imported(String alias) {
        return Optional.ofNullable(packages.get(alias));
    }

    private static ScriptError taken(Name name) {
        return new ScriptError(
                name.span(),
                name.text() + " is already declared.",
                "Choose another name. Only a rowset can be assigned again.");
    }

    @Override
    public Expr variable(Name name) {
        if (isDeclared(name)) {
            return scalars.getOrDefault(name.text(), Optional.empty()).orElseThrow(Reported::new);
        }
        if (rowsets.containsKey(name.text())) {
            throw new ScriptError(
                    name.span(),
                    name.text() + " is a rowset, not a value.",
                    "Join it in the FROM clause and use its columns.");
        }
        throw new ScriptError(
                name.span(),
                name.text() + " is not declared.",
                Suggestions.nearest(name.text(), scalars.keySet())
                        .orElse("Put DECLARE " + name.text() + " = …; before it."));
    }

    public Rowset rowset(Name name) {
        Binding binding = rowsets.get(name.text());
        if (binding == null) {
            throw new ScriptError(
                    name.span(),
                    "There is no rowset " + name.text() + ".",
                    Suggestions.nearest(name.text(), rowsets.keySet())
                            .orElse("Put " + name.text() + " = …; before it."));
        }
        unused.remove(binding.name());
        return binding.rowset().orElseThrow(Reported::new);
    }

    private Stream<ScriptError> unusedRowsets() {
        return unused.stream()
                .limit(MOST_UNUSED_SHOWN)
                .map(name -> new ScriptError(
                        name.span(),
                        name.text() + " is never used, so it is not computed.",
                        "OUTPUT it or remove it."));
    }
}
