package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds a chain of ANDs or of ORs as a balanced tree, which means the same and is shallow however long the chain. */
final class Junctions {
    private Junctions() {}

    static boolean isJunction(ParserRuleContext rule) {
        return !operatorOf(rule).isEmpty();
    }

    static boolean continuesParent(ParserRuleContext rule) {
        return isJunction(rule) && operatorOf(rule).equals(operatorOf(rule.getParent()));
    }

    static Expression of(ParserRuleContext chain) {
        List<ParserRuleContext> operands = new ArrayList<>();
        ParserRuleContext link = chain;
        do {
            operands.add((ParserRuleContext) link.getChild(2));
            link = (ParserRuleContext) link.getChild(0);
        } while (continuesParent(link));
        operands.add(link);
        Collections.reverse(operands);
        return balanced(operatorOf(chain), operands);
    }

    private static Expression balanced(String operator, List<ParserRuleContext> operands) {
        int count = operands.size();
        if (count == 1) {
            return Expressions.of(operands.get(0));
        }
        return new Expression.Binary(
                operator,
                balanced(operator, operands.subList(0, (count + 1) / 2)),
                balanced(operator, operands.subList((count + 1) / 2, count)),
                Spans.of(operands.get(0)).to(Spans.of(operands.get(count - 1))));
    }

    private static String operatorOf(@Nullable ParserRuleContext rule) {
        Token operator = rule instanceof UsqlParser.LogicalContext logical
                ? logical.operator
                : rule instanceof UsqlParser.BinaryContext binary ? binary.operator : null;
        return switch (operator == null ? "" : operator.getText()) {
            case "AND", "&&" -> "&&";
            case "OR", "||" -> "||";
            default -> "";
        };
    }
}
