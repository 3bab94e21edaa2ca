package dev.tarn.engine;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.bind.JobSetting;
import dev.tarn.engine.bind.ScriptBinder;
import dev.tarn.engine.catalog.Catalog;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.csharp.Reported;
import dev.tarn.engine.explain.StagePrinter;
import dev.tarn.engine.files.Places;
import dev.tarn.engine.rules.Optimizer;
import dev.tarn.engine.rules.Program;
import dev.tarn.engine.stage.Capacity;
import dev.tarn.engine.stage.DryRun;
import dev.tarn.engine.stage.StagePlanner;
import dev.tarn.engine.stage.StageRunner;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Statement;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Takes one job's script from its text to a plan. It throws {@link Reported} once it has told of errors. */
record JobCompiler(
        Script script,
        Optional<Script> codeBehind,
        Scripts scripts,
        JobOptions options,
        JobMoment moment,
        Places places,
        Engine engine,
        Diagnostics diagnostics) {
    record Compiled(BoundScript bound, Program program) {
        void runOn(StageRunner runner, Capacity capacity) {
            StagePlanner.run(bound.outputs(), program, runner, capacity);
        }
    }

    List<Statement> parse() {
        ScriptParser.Result parsed = scripts.parse(script);
        diagnostics.stopIfAny(parsed.errors());
        return parsed.statements();
    }

    /** The script sees {@code jobId} as its own. A {@code rowset} is one more output, to the caller. */
    Compiled compile(UUID jobId, Catalog catalog, Optional<String> rowset) {
        var setting = new JobSetting(
                script.name(),
                jobId,
                options.au(),
                moment,
                options.parameters(),
                new Locations(options.root(), options.settings()),
                places,
                catalog,
                scripts,
                codeBehind);
        List<Statement> statements = parse();
        WarmUp.await();
        BoundScript bound = ScriptBinder.bind(statements, setting, rowset);
        bound.warnings().forEach(diagnostics::warn);
        diagnostics.stopIfAny(bound.errors());
        if (bound.outputs().isEmpty() && Statement.flatten(statements).noneMatch(CatalogStatement.class::isInstance)) {
            diagnostics.warn(Problem.user(
                    "The script has no OUTPUT, so it does nothing.",
                    "Add OUTPUT @rows TO \"out.csv\" USING Outputters.Csv();"));
        }
        return new Compiled(
                bound,
                Optimizer.optimize(
                        bound.outputs().stream().map(BoundScript.Output::plan).toList(),
                        bound.moment(),
                        engine.rewrites()));
    }

    String describe(Compiled compiled) {
        var dryRun = new DryRun();
        compiled.runOn(dryRun, engine.capacity(options.au()));
        return StagePrinter.print(dryRun);
    }
}
