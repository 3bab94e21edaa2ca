package dev.tarn.parser.sql;

import dev.tarn.parser.grammar.SqlParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** What the tokens of a parse tree spell. */
public final class SqlText {
    private static final Pattern ESCAPE =
            Pattern.compile("''|\\\\(x\\p{XDigit}{1,2}|u\\p{XDigit}{4}|[0-7]{1,3}|.)", Pattern.DOTALL);

    private SqlText() {}

    /** Of a name or a label, without its quotes. */
    public static String name(ParseTree name) {
        String text = name.getText();
        return "\"`'".indexOf(text.charAt(0)) >= 0 ? unquoted(text) : text;
    }

    public static List<String> names(List<? extends ParseTree> names) {
        return names.stream().map(SqlText::name).toList();
    }

    public static List<String> parts(SqlParser.QualifiedNameContext name) {
        return Stream.concat(Stream.of(name.name()), name.label().stream())
                .map(SqlText::name)
                .toList();
    }

    /** Of a token of the type {@code STRING}. */
    public static String string(TerminalNode literal) {
        String text = literal.getText();
        return switch (text.charAt(0)) {
            case '\'' -> unquoted(text);
            case '$' -> text.substring(2, text.length() - 2);
            default ->
                ESCAPE.matcher(text.substring(2, text.length() - 1))
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(escape.group(1) == null ? "'" : unescaped(escape.group(1))));
        };
    }

    private static String unescaped(String code) {
        char first = code.charAt(0);
        if (first >= '0' && first <= '7') {
            return Character.toString(Integer.parseInt(code, 8));
        }
        if (code.length() > 1 && (first == 'x' || first == 'u')) {
            return Character.toString(Integer.parseInt(code.substring(1), 16));
        }
        int known = "bfnrt".indexOf(first);
        return known < 0 ? code : "\b\f\n\r\t".substring(known, known + 1);
    }

    private static String unquoted(String text) {
        String mark = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(mark + mark, mark);
    }

    /** Whether they differ only in spaces, comments, and the case of what is no string. */
    public static boolean areAlike(ParseTree one, ParseTree other) {
        if (one instanceof TerminalNode token) {
            return token.getSymbol().getType() == SqlParser.STRING
                    ? one.getText().equals(other.getText())
                    : one.getText().equalsIgnoreCase(other.getText());
        }
        return one.getChildCount() == other.getChildCount()
                && IntStream.range(0, one.getChildCount())
                        .allMatch(child -> areAlike(one.getChild(child), other.getChild(child)));
    }

    /** As it stands in the script, with its spaces and comments. */
    public static String source(ParserRuleContext tree) {
        return tree.getStart()
                .getInputStream()
                .getText(org.antlr.v4.runtime.misc.Interval.of(
                        tree.getStart().getStartIndex(), tree.getStop().getStopIndex()));
    }
}
