package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

final class Names {
    private Names() {}

    /** For a rule that matches one token. */
    static Name of(ParserRuleContext name) {
        return of(name.getStart());
    }

    static Name of(Token token) {
        String text = token.getText();
        return new Name(
                text.startsWith("[") ? text.substring(1, text.length() - 1).replace("]]", "]") : text, Spans.of(token));
    }

    static Optional<Name> optional(UsqlParser.@Nullable NameContext name) {
        return Optional.ofNullable(name).map(Names::of);
    }

    static List<Name> list(UsqlParser.@Nullable NamesContext names) {
        return names == null ? List.of() : names.name().stream().map(Names::of).toList();
    }

    static ObjectName object(UsqlParser.ObjectNameContext name) {
        List<String> parts = new ArrayList<>(List.of(""));
        for (ParseTree child : name.children) {
            if (child.getText().equals(".")) {
                parts.add("");
            } else {
                parts.set(
                        parts.size() - 1,
                        child instanceof UsqlParser.NameContext part ? of(part).text() : child.getText());
            }
        }
        return new ObjectName(List.copyOf(parts), Spans.of(name));
    }

    static TypeName type(UsqlParser.TypeContext type) {
        Span span = Spans.of(type);
        String name = Stream.concat(Stream.of(type), type.memberName().stream())
                .map(part -> of(part).text())
                .collect(Collectors.joining("."));
        var result = new TypeName(name, types(type.typeArguments()), type.nullable != null, span);
        for (int rank = 0; rank < type.ranks.size(); rank++) {
            result = new TypeName(TypeName.ARRAY, List.of(result), false, span);
        }
        return result;
    }

    static Optional<TypeName> optionalType(UsqlParser.@Nullable TypeContext type) {
        return Optional.ofNullable(type).map(Names::type);
    }

    static List<TypeName> types(UsqlParser.@Nullable TypeArgumentsContext arguments) {
        return arguments == null
                ? List.of()
                : arguments.type().stream().map(Names::type).toList();
    }

    /** The rule's text as the script has it. */
    static String textOf(ParserRuleContext rule) {
        Span span = Spans.of(rule);
        return rule.getStart().getInputStream().getText(Interval.of(span.start(), span.end() - 1));
    }
}
