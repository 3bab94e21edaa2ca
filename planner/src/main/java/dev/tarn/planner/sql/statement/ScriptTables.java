package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.SqlView;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableReader;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.QueryCompiler;
import dev.tarn.planner.sql.file.FileSources;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.file.SqlPaths;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.query.Tables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;

/** Finds what the FROMs of a script name, and expands its views. */
final class ScriptTables implements Tables {
    private static final int DEEPEST_VIEW = 50;
    private static final int MOST_EXPANSIONS = 10_000;

    private static final Set<String> SPARKS_FORMATS = Set.of("csv", "json", "parquet", "avro");

    private final ScriptScope scope;
    /** Those that are being expanded, the innermost first. */
    private final Deque<CatalogKey> views = new ArrayDeque<>();
    /** A rejects file is written once, so all uses of the call that names it share one scan. */
    private final Map<Span, Relation> rejecting = new HashMap<>();

    /** Of the views that this script has made, so that an error in one is placed in the script. */
    private final Map<CatalogKey, SqlParser.QueryContext> ownQueries = new HashMap<>();

    private int expansions;

    ScriptTables(ScriptScope scope) {
        this.scope = scope;
    }

    QueryCompiler compiler(ParserRuleContext syntax) {
        return scope.compiler(this, Spans.of(syntax));
    }

    /** Every column has a type that can be written. */
    Relation rowsOf(SqlParser.QueryContext query) {
        return typed(compiler(query).compile(query), Spans.of(query));
    }

    Relation typed(Relation rows, Span span) {
        return Sites.blame(span, () -> Relations.typed(rows, scope.binder(span)));
    }

    /** A stored view sees its own schema, and not the script's {@code USE}. */
    private SearchPath names() {
        return views.stream()
                .filter(view -> !SessionCatalog.isTemporary(view))
                .findFirst()
                .map(view -> new SearchPath(scope.catalog(), view.parent().orElseThrow()))
                .orElseGet(scope::names);
    }

    @Override
    public Relation named(List<String> parts, Span span) {
        var name = new QualifiedName(parts, span);
        Optional<Relation> inSource = new SourceTables(scope, this).read(name);
        if (inSource.isPresent()) {
            return inSource.get();
        }
        if (!looksLikePath(name.toString()) || names().find(name).isPresent()) {
            return stored(names().existing(name), span);
        }
        // Spark names a format and then a path, as in parquet.`events/`.
        String format = parts.get(0).toLowerCase(Locale.ROOT);
        return parts.size() == 2 && SPARKS_FORMATS.contains(format) && looksLikePath(name.last())
                ? function("read_" + format, List.of(Argument.of(Expr.Constant.of(name.last()))), span)
                : files(name.toString(), span);
    }

    private static boolean looksLikePath(String name) {
        return name.contains("/") || SqlPaths.hasDataExtension(name);
    }

    private Relation stored(CatalogKey key, Span span) {
        if (key.kind() == ObjectKind.VIEW) {
            SqlView view = SqlView.parse(scope.catalog().definitionOf(key).orElseThrow())
                    .orElseThrow(() -> new ScriptError(
                            span,
                            "The view " + key + " is written in U-SQL, so SQL cannot read it.",
                            "In U-SQL, store its rows with CREATE TABLE … AS SELECT."));
            SqlParser.QueryContext own = ownQueries.get(key);
            return expand(key, own != null ? own : scope.parse(key.toString(), view.query()), view.columns(), span);
        }
        Table table = Table.of(key, scope.catalog());
        List<Insertions.Insertion> inserted = scope.insertions().into(key);
        if (table.definition().sqlTypes()
                && inserted.size() == 1
                && inserted.get(0).table().equals(table)
                && scope.catalog().filesOf(key).isEmpty()) {
            // The rows keep the order that their file will have.
            return Relations.over(
                    inserted.get(0).rows(),
                    table.definition().names(),
                    inserted.get(0).order());
        }
        TableDefinition.External external = table.definition().external();
        if (external != null && inserted.isEmpty()) {
            var paths = new SqlPaths(scope, span);
            paths.refuseWrittenUnder(paths.finder().resolve(external.folder(), span));
        }
        return new Relation(
                new TableReader(new TableView(table, true, span), scope.job(), scope.insertions(), scope.cluster())
                        .rows(),
                table.definition().names());
    }

    void defineView(CatalogKey key, SqlParser.QueryContext query, List<String> columns) {
        scope.catalog().define(key, new SqlView(columns, SqlText.source(query)).toJson());
        ownQueries.put(key, query);
    }

    /** Binds rows that the job will not read, so that they claim no rejects file. */
    Relation trying(Supplier<Relation> trial) {
        Set<Span> claimed = Set.copyOf(rejecting.keySet());
        Relation rows = scope.targets().unchangedBy(trial);
        rejecting.keySet().retainAll(claimed);
        return rows;
    }

    Relation expand(CatalogKey view, SqlParser.QueryContext query, List<String> columns, Span span) {
        if (views.contains(view)) {
            throw new ScriptError(
                    span, "The view " + view + " is defined by itself.", "Give the new view another name.");
        }
        if (views.size() == DEEPEST_VIEW || ++expansions > MOST_EXPANSIONS) {
            throw new ScriptError(
                    span,
                    "The script's views nest more than " + DEEPEST_VIEW + " deep, or are used more than "
                            + MOST_EXPANSIONS + " times.",
                    "Store some of them as tables.");
        }
        views.push(view);
        try {
            return Relations.named(rowsOf(query), columns, span);
        } finally {
            views.pop();
        }
    }

    @Override
    public Relation described(SqlParser.DescriptionContext description) {
        var descriptions = new Descriptions(scope, this, Spans.of(description));
        return description instanceof SqlParser.DescribeContext describe
                ? descriptions.describe(describe)
                : descriptions.summarize((SqlParser.SummarizeContext) description);
    }

    @Override
    public Relation files(String path, Span span) {
        return FileSources.at(path, scope, span);
    }

    @Override
    public Relation function(String name, List<Argument> arguments, Span span) {
        if (arguments.stream().noneMatch(argument -> argument.label().equalsIgnoreCase("rejects"))) {
            return FileSources.called(name, arguments, scope, span);
        }
        Relation shared = rejecting.computeIfAbsent(span, unused -> FileSources.called(name, arguments, scope, span));
        return new Relation(
                Algebra.pick(shared.plan(), Plan.leading(shared.names().size())),
                shared.names(),
                shared.shown(),
                List.of());
    }
}
