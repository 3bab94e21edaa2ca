package dev.tarn.planner.sql.standard;

import dev.tarn.core.plan.JoinType;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Calcite's syntax, with no positions: its expressions carry their own. */
final class Nodes {
    private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

    private Nodes() {}

    static SqlNode name(String name) {
        return new SqlIdentifier(name, NOWHERE);
    }

    static SqlNode star() {
        return SqlIdentifier.star(NOWHERE);
    }

    static SqlNode number(long value) {
        return SqlLiteral.createExactNumeric(Long.toString(value), NOWHERE);
    }

    static SqlNodeList list(List<SqlNode> nodes) {
        return new SqlNodeList(nodes, NOWHERE);
    }

    static SqlNode call(SqlOperator operator, List<SqlNode> operands) {
        return operator.createCall(NOWHERE, operands);
    }

    static SqlNode call(SqlOperator operator, SqlNode... operands) {
        return call(operator, List.of(operands));
    }

    static SqlNode as(SqlNode node, String name) {
        return call(SqlStdOperatorTable.AS, node, name(name));
    }

    /** Of at least one. It is balanced, since Calcite recurses. */
    static SqlNode chain(SqlOperator operator, List<SqlNode> nodes) {
        int half = nodes.size() / 2;
        return half == 0
                ? nodes.get(0)
                : call(
                        operator,
                        chain(operator, nodes.subList(0, half)),
                        chain(operator, nodes.subList(half, nodes.size())));
    }

    static SqlNode over(SqlNode call) {
        SqlNode window = SqlWindow.create(
                null,
                null,
                list(List.of()),
                list(List.of()),
                SqlLiteral.createBoolean(false, NOWHERE),
                null,
                null,
                null,
                NOWHERE);
        return call(SqlStdOperatorTable.OVER, call, window);
    }

    static SqlSelect select(List<SqlNode> items, SqlNode from, List<SqlNode> conditions) {
        SqlNode where = conditions.isEmpty() ? null : chain(SqlStdOperatorTable.AND, conditions);
        return new SqlSelect(NOWHERE, null, list(items), from, where, null, null, null, null, null, null, null, null);
    }

    static SqlNode join(SqlNode left, JoinType type, SqlNode right, List<SqlNode> conditions) {
        return new SqlJoin(
                NOWHERE,
                left,
                SqlLiteral.createBoolean(false, NOWHERE),
                org.apache.calcite.sql.JoinType.valueOf(type.name()).symbol(NOWHERE),
                right,
                JoinConditionType.ON.symbol(NOWHERE),
                conditions.isEmpty()
                        ? SqlLiteral.createBoolean(true, NOWHERE)
                        : chain(SqlStdOperatorTable.AND, conditions));
    }
}
