package dev.tarn.planner.sql.statement;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlScriptParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.sql.file.Copy;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.file.SqlPaths;
import dev.tarn.planner.sql.query.Relation;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Binds a SQL script's statements in order. Each query is an output to the caller. */
public final class SqlScriptBinder {
    private final ScriptScope scope;
    private final ScriptTables tables;

    private final List<Explanation> explanations = new ArrayList<>();

    /** The job, and the state of its session if it commits. */
    public record Bound(BoundScript script, SessionState session, List<Explanation> explanations) {}

    /** An {@code EXPLAIN}. The statement of one that {@code analyzes} is part of the job, and any other's is left out. */
    public record Explanation(Site site, boolean analyzes) {}

    private SqlScriptBinder(ScriptScope scope) {
        this.scope = scope;
        tables = new ScriptTables(scope);
    }

    /** The script as far as that EXPLAIN's statement, with only the outputs of that. It must not be run. */
    public static BoundScript bindExplained(
            SqlScriptParser.Result parsed, Site explain, JobSetting job, SessionState session) {
        List<SqlParser.StatementContext> statements = parsed.statements().stream()
                .takeWhile(statement -> Spans.of(statement).start() <= explain.start())
                .map(statement -> statement instanceof SqlParser.ExplainContext outer
                                && Sites.of(Spans.of(outer)).equals(explain)
                        ? outer.statement()
                        : statement)
                .toList();
        BoundScript script = bind(new SqlScriptParser.Result(statements, List.of()), job, session)
                .script();
        return script.withOutputs(script.outputs().stream()
                .filter(output -> explain.contains(output.site()))
                .toList());
    }

    public static Bound bind(SqlScriptParser.Result parsed, JobSetting job, SessionState session) {
        Set<String> literals = new HashSet<>(job.parameters().values());
        parsed.statements().forEach(statement -> Syntax.literalsOf(statement).forEach(literals::add));
        var scope = new ScriptScope(job, session, literals);
        var binder = new SqlScriptBinder(scope);
        List<ScriptError> errors = binder.statements(parsed.statements());
        List<BoundScript.Output> outputs = new ArrayList<>(scope.outputs());
        if (errors.isEmpty()) {
            outputs.addAll(scope.outputsOfInsertions());
        }
        return new Bound(
                new BoundScript(
                        outputs, scope.targets().rejects(), List.of(), job.evaluation(), errors, scope.warnings()),
                scope.session(),
                List.copyOf(binder.explanations));
    }

    private List<ScriptError> statements(List<SqlParser.StatementContext> statements) {
        List<ScriptError> errors = new ArrayList<>();
        for (SqlParser.StatementContext statement : statements) {
            try {
                statement(statement);
            } catch (ScriptError error) {
                errors.add(error);
                // Without what any other would have defined, further messages could only mislead.
                if (!(statement instanceof SqlParser.SelectContext
                        || statement instanceof SqlParser.CopyContext
                        || statement instanceof SqlParser.InsertContext
                        || statement instanceof SqlParser.CopyIntoContext
                        || statement instanceof SqlParser.AssertionContext
                        || changesRows(statement))) {
                    break;
                }
            }
        }
        return errors;
    }

    private static boolean changesRows(SqlParser.StatementContext statement) {
        return statement.getRuleContext(SqlParser.ChangedTableContext.class, 0) != null;
    }

    private void statement(SqlParser.StatementContext statement) {
        if (new SourceTables(scope, tables).bind(statement)) {
            return;
        }
        Optional<Relation> rows = rowsOf(statement);
        if (rows.isPresent()) {
            show(rows.orElseThrow(), Spans.of(statement));
        } else if (statement instanceof SqlParser.CopyContext copy) {
            copy(copy);
        } else if (statement instanceof SqlParser.CreateTableContext create) {
            new TableCreation(create, scope, tables).bind();
        } else if (statement instanceof SqlParser.InsertContext insert) {
            new Insert(insert, scope, tables).bind();
        } else if (changesRows(statement)) {
            RowChanges.bind(statement, scope, tables);
        } else if (statement instanceof SqlParser.CopyIntoContext load) {
            new CopyInto(load, scope, tables).bind();
        } else if (statement instanceof SqlParser.AlterTableContext alter) {
            new TableAlteration(alter, scope, tables).bind();
        } else if (statement instanceof SqlParser.AssertionContext assertion) {
            String message = assertion.message == null ? "" : Syntax.text("message", assertion.message, tables, scope);
            scope.outputs().addAll(tables.compiler(assertion).assertion(assertion.condition, message));
        } else if (statement instanceof SqlParser.SettingContext setting) {
            set(setting);
        } else if (statement instanceof SqlParser.ExplainContext explain) {
            explain(explain);
        } else {
            new CatalogChanges(scope, tables).bind(statement);
        }
    }

    private void explain(SqlParser.ExplainContext explain) {
        if (explain.statement() instanceof SqlParser.ExplainContext inner) {
            throw new ScriptError(Spans.of(inner.EXPLAIN()), "An EXPLAIN cannot be explained.", "Leave one out.");
        }
        Site site = Sites.of(Spans.of(explain));
        explanations.add(new Explanation(site, explain.ANALYZE() != null));
        if (explain.ANALYZE() != null) {
            statement(explain.statement());
            scope.outputs()
                    .replaceAll(output -> output.target() instanceof BoundScript.Caller && site.contains(output.site())
                            ? output.to(new BoundScript.Unread(), output.sink())
                            : output);
        }
    }

    /** Empty unless the statement gives rows. */
    private Optional<Relation> rowsOf(SqlParser.StatementContext statement) {
        var descriptions = new Descriptions(scope, tables, Spans.of(statement));
        if (statement instanceof SqlParser.SelectContext select) {
            return Optional.of(tables.rowsOf(select.query()));
        }
        if (statement instanceof SqlParser.DescribedContext described) {
            return Optional.of(tables.described(described.description()));
        }
        return statement instanceof SqlParser.ShowTablesContext show
                ? Optional.of(show.ALL() == null ? descriptions.visibleTables() : descriptions.allTables())
                : Optional.empty();
    }

    private void show(Relation rows, Span span) {
        scope.outputs()
                .add(new BoundScript.Output(
                        rows.plan(),
                        rows.names(),
                        rows.order(),
                        new BoundScript.Caller(rows.fields(), scope.zone()),
                        Sink.Keep.PLAIN,
                        Sites.of(span)));
    }

    private void copy(SqlParser.CopyContext copy) {
        Span place = Spans.of(copy.path);
        var paths = new SqlPaths(scope, place);
        String path = Syntax.text("path", copy.path, tables, scope);
        Relation rows = copy.query() == null ? columnsOf(copy) : tables.rowsOf(copy.query());
        scope.outputs()
                .add(new Copy(path, Syntax.options("COPY", copy.optionList(), tables, scope), paths)
                        .of(Relations.named(rows, List.of(), place), Spans.of(copy)));
    }

    private Relation columnsOf(SqlParser.CopyContext copy) {
        Span span = Spans.of(copy.qualifiedName());
        Relation table = tables.typed(tables.named(SqlText.parts(copy.qualifiedName()), span), span);
        List<Integer> columns = Syntax.columnNames(copy.columnNames()).stream()
                .map(name -> Relations.indexOf(name, table.names(), "The table", Spans.of(copy.columnNames())))
                .toList();
        return columns.isEmpty()
                ? table
                : Relations.compute(
                        table, Plan.select(Relations.values(table), columns), Plan.select(table.names(), columns));
    }

    private void set(SqlParser.SettingContext setting) {
        if (setting.name() != null && !SqlText.name(setting.name()).equalsIgnoreCase("TimeZone")) {
            throw new ScriptError(
                    Spans.of(setting.name()),
                    "Tarn has no setting " + Excerpts.quote(SqlText.name(setting.name())) + ".",
                    "Only TimeZone can be set. For threads and memory, use --au and --memory.");
        }
        SqlParser.OperandContext value = setting.operand();
        Span span = Spans.of(value);
        String name = value instanceof SqlParser.SimpleContext simple
                        && simple.primary() instanceof SqlParser.ColumnContext word
                ? SqlText.name(word.name())
                : Syntax.text("TimeZone", value, tables, scope);
        scope.setZone(ZoneClock.zoneNamed(name)
                .orElseThrow(() -> new ScriptError(
                        span,
                        "There is no time zone " + Excerpts.quote(name) + ".",
                        Suggestions.nearest(name, ZoneId.getAvailableZoneIds())
                                .orElse("Use one such as 'UTC' or 'Europe/Oslo'."))));
    }
}
