package dev.tarn.engine;

import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.FileExaminer;
import dev.tarn.engine.files.JobStorage;
import dev.tarn.engine.files.Places;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Statement;
import dev.tarn.parser.sql.SqlScriptParser;
import dev.tarn.planner.algebra.JsonColumns;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.csharp.Reported;
import dev.tarn.planner.explain.StagePrinter;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.optimizer.LogicalPlan;
import dev.tarn.planner.optimizer.Optimizer;
import dev.tarn.planner.physical.Capacity;
import dev.tarn.planner.physical.PhysicalPlan;
import dev.tarn.planner.sql.statement.SessionState;
import dev.tarn.planner.sql.statement.SqlScriptBinder;
import dev.tarn.planner.usql.ScriptBinder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Takes one job's script from its text to a plan. It throws {@link Reported} once it has told of errors. */
record JobCompiler(
        JobSource source,
        Scripts scripts,
        JobOptions options,
        EvaluationContext evaluation,
        Places places,
        Spool spool,
        Inferences inferences,
        Engine engine,
        Diagnostics diagnostics) {
    /** The script has errors that fuller inferences may clear, and is to be compiled again with a fresh view of the catalog. */
    static final class TryAgain extends RuntimeException {}

    /** An {@code EXPLAIN}, with its statement compiled by itself unless that is to run. */
    record Explanation(Site site, Optional<Compiled> unrun) {}

    record Compiled(
            Language language,
            BoundScript bound,
            LogicalPlan program,
            List<Explanation> explanations,
            Runnable onCommit) {
        void committed() {
            onCommit.run();
        }

        /** Of the statements that give rows back, in the script's order. */
        List<Site> sitesOfResults() {
            Stream<Site> queries = bound.outputs().stream()
                    .filter(output ->
                            output.target() instanceof BoundScript.Caller && output.sink() instanceof Sink.File)
                    .map(BoundScript.Output::site);
            return Stream.concat(queries, explanations.stream().map(Explanation::site))
                    .sorted(Comparator.comparingInt(Site::start))
                    .toList();
        }

        /** Has the vertices report the first rows of each file. */
        Compiled withSamples() {
            List<BoundScript.Output> outputs = bound.outputs().stream()
                    .map(output -> output.target() instanceof BoundScript.Files
                                    && output.sink() instanceof Sink.Output sink
                            ? output.to(
                                    output.target(), sink.withFile(sink.file().withSample()))
                            : output)
                    .toList();
            return new Compiled(language, bound.withOutputs(outputs), program, explanations, onCommit);
        }

        PhysicalPlan planFor(Capacity capacity) {
            return new PhysicalPlan(
                    bound.outputs().stream()
                            .map(output -> new PhysicalPlan.Output(
                                    output.columns(), output.order(), output.sink(), output.selection(), output.site()))
                            .toList(),
                    program,
                    capacity);
        }

        String describe(PhysicalPlan plan) {
            return StagePrinter.print(
                    plan,
                    bound.outputs().stream().map(BoundScript.Output::describe).toList(),
                    language == Language.SQL);
        }
    }

    Locations locations() {
        return new Locations(options.root(), options.settings());
    }

    private static ConstantEvaluator evaluatorIn(EvaluationContext evaluation) {
        return expression -> ExpressionCompiler.evaluate(expression, evaluation);
    }

    /** Returns the number of statements. */
    int checkSyntax() {
        return (source.language() == Language.SQL ? parseSql().statements() : parseUsql()).size();
    }

    private List<Statement> parseUsql() {
        ScriptParser.Result parsed = scripts.parse(source.script());
        diagnostics.stopIfAny(parsed.errors());
        return parsed.statements();
    }

    private SqlScriptParser.Result parseSql() {
        SqlScriptParser.Result parsed = SqlScriptParser.parse(source.script(), scripts.originOf(source.script()));
        diagnostics.stopIfAny(parsed.errors());
        return parsed;
    }

    private Compiled compileUsql(JobSetting setting, Optional<String> rowset) {
        List<Statement> statements = parseUsql();
        WarmUp.awaitForUsql();
        BoundScript bound = ScriptBinder.bind(statements, setting, rowset);
        if (bound.errors().isEmpty()
                && bound.outputs().isEmpty()
                && Statement.flatten(statements).noneMatch(CatalogStatement.class::isInstance)) {
            diagnostics.warn(Problem.user(
                    "The script has no OUTPUT, so it does nothing.",
                    "Add OUTPUT @rows TO \"out.csv\" USING Outputters.Csv();"));
        }
        return new Compiled(Language.USQL, bound, optimized(bound), List.of(), () -> {});
    }

    private Compiled compileSql(JobSetting setting, ResultFormat format) {
        SqlScriptParser.Result parsed = parseSql();
        WarmUp.awaitForSql();
        if (!parsed.readsTables()) {
            WarmUp.forgoPlanningSql();
        }
        Optional<SqlSession> session = source.session();
        SessionState state = session.map(SqlSession::state).orElse(SessionState.initial(Optional.empty()));
        SqlScriptBinder.Bound bound = SqlScriptBinder.bind(parsed, setting, state);
        BoundScript script = encoding(bound.script(), format);
        LogicalPlan program = optimized(script);
        WarmUp.forgoPlanningSql();
        List<Explanation> explanations = new ArrayList<>();
        for (SqlScriptBinder.Explanation explain : bound.explanations()) {
            Optional<Compiled> unrun = Optional.empty();
            if (!explain.analyzes()) {
                // What this changes in its own view of the catalog is never committed.
                JobSetting trial = setting.withCatalog(new JobCatalog(options.root(), setting.id(), false));
                BoundScript alone =
                        encoding(SqlScriptBinder.bindExplained(parsed, explain.site(), trial, state), format);
                unrun = Optional.of(new Compiled(Language.SQL, alone, optimized(alone), List.of(), () -> {}));
            }
            explanations.add(new Explanation(explain.site(), unrun));
        }
        return new Compiled(
                Language.SQL,
                script,
                program,
                explanations,
                () -> session.ifPresent(open -> open.advanceTo(bound.session())));
    }

    /** Has the vertices encode each query's rows. */
    private static BoundScript encoding(BoundScript script, ResultFormat format) {
        return script.withOutputs(script.outputs().stream()
                .map(output -> output.target() instanceof BoundScript.Caller caller
                        ? output.to(
                                caller,
                                format.sinkFor(
                                        caller.columns(),
                                        caller.zone(),
                                        plain -> JsonColumns.markedIn(
                                                plain,
                                                output.plan(),
                                                caller.columns().stream()
                                                        .map(Field::name)
                                                        .toList())))
                        : output)
                .toList());
    }

    /** The script sees {@code jobId} as its own. */
    Compiled compile(UUID jobId, Catalog catalog, Recipient recipient) {
        JobSetting setting = settingFor(jobId, catalog);
        return source.language() == Language.SQL
                ? compileSql(setting, recipient.format())
                : compileUsql(
                        setting,
                        recipient instanceof Recipient.OfRowset rowset ? Optional.of(rowset.name()) : Optional.empty());
    }

    private JobSetting settingFor(UUID jobId, Catalog catalog) {
        return new JobSetting(
                source.script().name(),
                jobId,
                options.au(),
                evaluation,
                options.parameters(),
                options.settings().culture(),
                options.settings().policy(),
                new JobStorage(
                        locations(),
                        places,
                        spool::input,
                        spool::claimOutput,
                        (name, folder) ->
                                new TableFolder(name, folder, locations(), new Inspection(places, engine.pool()))),
                inferences,
                catalog,
                JobCompiler::evaluatorIn,
                scripts,
                source.codeBehind()
                        .java()
                        .map(text -> new Script(source.script().name() + ".java", text)),
                source.codeBehind()
                        .csharp()
                        .map(text -> new Script(source.script().name() + ".cs", text)),
                options.settings()
                        .newCompiler(
                                options.home().resolve("dotnet"), engine.pool().capacity()));
    }

    private LogicalPlan optimized(BoundScript bound) {
        if (!bound.errors().isEmpty() && inferences.distrustCheapSamples()) {
            throw new TryAgain();
        }
        bound.warnings().forEach(diagnostics::warn);
        diagnostics.stopIfAny(bound.errors());
        List<RelNode> plans =
                bound.outputs().stream().map(BoundScript.Output::plan).toList();

        return engine.rewrites()
                ? Optimizer.optimize(
                        plans,
                        evaluatorIn(bound.evaluation()),
                        new FileExaminer(places.stores(), engine.pool())::examined,
                        new FooterStatistics(new Inspection(places, engine.pool())))
                : Optimizer.withoutRules(plans);
    }
}
