package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlScriptParser;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Targets;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.QueryCompiler;
import dev.tarn.planner.sql.file.FileScope;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.query.Tables;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;

/** What a script has bound so far. */
final class ScriptScope implements FileScope {

    private final JobSetting job;
    private final SessionCatalog catalog;
    private final Set<String> literals;
    private final ConstantEvaluator constants;
    private final RelOptCluster cluster = Algebra.newCluster();
    private final Targets targets = new Targets();
    private final Insertions insertions = new Insertions();
    private final List<BoundScript.Output> outputs = new ArrayList<>();
    private final List<ScriptError> warnings = new ArrayList<>();
    /** Each runs in place of its insertion, if that turns out never to be written as it is, so that a bad row still fails. */
    private final Map<Insertions.Insertion, BoundScript.Output> checks = new LinkedHashMap<>();

    private ZoneId zone;
    private CatalogKey schema;

    ScriptScope(JobSetting job, SessionState session, Set<String> literals) {
        catalog = new SessionCatalog(job.catalog(), session);
        this.job = job.withCatalog(catalog);
        this.literals = literals;
        constants = job.evaluators().apply(job.evaluation());
        zone = session.zone();
        schema = session.schema();
    }

    @Override
    public JobSetting job() {
        return job;
    }

    @Override
    public RelOptCluster cluster() {
        return cluster;
    }

    @Override
    public Binder binder(Span span) {
        return new Binder(zone.getId(), job::now, Sites.of(span));
    }

    @Override
    public ConstantEvaluator constants() {
        return constants;
    }

    @Override
    public Targets targets() {
        return targets;
    }

    @Override
    public List<BoundScript.Output> outputs() {
        return outputs;
    }

    @Override
    public Set<String> literals() {
        return literals;
    }

    @Override
    public void warn(ScriptError warning) {
        warnings.add(warning);
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    void setZone(ZoneId chosen) {
        zone = chosen;
    }

    void use(CatalogKey chosen) {
        schema = chosen;
    }

    List<ScriptError> warnings() {
        return warnings;
    }

    SessionCatalog catalog() {
        return catalog;
    }

    Insertions insertions() {
        return insertions;
    }

    /** Of rows for the table itself, with values in the view's types or the table's. */
    Insertions.Insertion insertion(TableView view, RelNode rows, List<Expr> values, List<Plan.SortKey> order) {
        Insertions.Insertion insertion =
                Insertions.Insertion.of(view, rows, values, order, view.table().key(), job);
        Table table = view.table();
        List<Integer> refusable = Plan.leading(values.size()).stream()
                .filter(column -> view.stored(values.get(column), column).mayFailOrVary())
                .toList();
        if (!refusable.isEmpty() || table.hasConstraints()) {
            RelNode checked = Algebra.pick(insertion.rows(), refusable.isEmpty() ? List.of(values.size()) : refusable);
            checks.put(insertion, BoundScript.Output.unread(checked, insertion.site()));
        }
        return insertion;
    }

    /** Removes the table's rows, also those that the script has inserted. */
    void empty(CatalogKey table) {
        catalog.empty(table);
        insertions.discard(table);
    }

    /** Comes after the last statement. */
    List<BoundScript.Output> outputsOfInsertions() {
        List<BoundScript.Output> all = new ArrayList<>(catalog.outputsOf(insertions));
        checks.forEach((insertion, check) -> {
            if (!insertions.into(insertion.table().key()).contains(insertion)) {
                all.add(check);
            }
        });
        return all;
    }

    SearchPath names() {
        return new SearchPath(catalog, schema);
    }

    SessionState session() {
        return catalog.leaving(zone, schema);
    }

    QueryCompiler compiler(Tables tables, Span span) {
        return new QueryCompiler(new QuerySetting(cluster, binder(span), tables, job.parameters(), constants));
    }

    /** A query that is no part of the script, with a place of its own for messages. */
    SqlParser.QueryContext parse(String name, String query) {
        var text = new Script(name, query);
        SqlScriptParser.Result parsed =
                SqlScriptParser.parse(text, job.scripts().originOf(text));
        if (!parsed.errors().isEmpty()) {
            throw parsed.errors().get(0);
        }
        return ((SqlParser.SelectContext) parsed.statements().get(0)).query();
    }

    /** With all that is in it. */
    void drop(CatalogKey key) {
        catalog.drop(key);
        insertions.discard(key);
    }
}
