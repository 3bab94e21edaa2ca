package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.sql.CheckCompiler;
import dev.tarn.planner.sql.file.Relations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;

/** Reads what CREATE TABLE and ALTER TABLE say of columns and their constraints. */
final class ColumnDefinitions {
    private ColumnDefinitions() {}

    /** The table's columns, with the new ones after them. */
    static List<TableDefinition.Column> added(
            List<TableDefinition.Column> existing, List<SqlParser.ColumnDefinitionContext> syntax, int generation) {
        List<TableDefinition.Column> columns = new ArrayList<>(existing);
        for (SqlParser.ColumnDefinitionContext column : syntax) {
            String name = unusedName(column.name(), columns);
            String spelled =
                    Syntax.tokensOf(column.type()).map(ParseTree::getText).collect(Collectors.joining(" "));
            Type type = Sites.blame(Spans.of(column.type()), () -> Relations.typed(SqlTypes.parseColumn(spelled)));
            columns.add(new TableDefinition.Column(
                    name, SqlTypes.nameOf(type), generation, !column.NOT().isEmpty()));
        }
        return columns;
    }

    static String unusedName(SqlParser.NameContext syntax, List<TableDefinition.Column> columns) {
        String name = SqlText.name(syntax);
        if (has(columns, name)) {
            throw new ScriptError(
                    Spans.of(syntax), "There are two columns named '" + name + "'.", "Rename one of them.");
        }
        return name;
    }

    static boolean has(List<TableDefinition.Column> columns, String name) {
        return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
    }

    /** Those anywhere in the syntax. One that follows a column may read any other too. */
    static List<SqlParser.CheckContext> checksIn(ParseTree syntax) {
        return Trees.findAllRuleNodes(syntax, SqlParser.RULE_check).stream()
                .map(SqlParser.CheckContext.class::cast)
                .toList();
    }

    static TableDefinition.Check check(SqlParser.CheckContext syntax, Table table, ScriptScope scope) {
        Map<String, Expr> columns = new LinkedHashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), new Expr.Input(columns.size(), column.type())));
        new CheckCompiler(scope.job(), scope.cluster()).compile(syntax.expression(), columns);
        return new TableDefinition.Check(
                syntax.name() == null ? "" : SqlText.name(syntax.name()),
                SqlText.source(syntax.expression()),
                table.definition().generation());
    }
}
