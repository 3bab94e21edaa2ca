package dev.tarn.planner.usql.source;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.format.Connector;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Conversions;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Members;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import dev.tarn.planner.usql.scope.PathBinder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A call of an extractor or an outputter. */
public final class FormatCall {
    private final Expression.Call call;
    private final String family;

    /** The family is {@code Extractors} or {@code Outputters}. Empty if the expression is the script's own code. */
    public static Optional<FormatCall> of(Expression syntax, String family) {
        return syntax instanceof Expression.Call call
                        && ExpressionBinder.dottedName(call.owner()).matches("(.*\\.)?(Extractors|Outputters)")
                ? Optional.of(new FormatCall(call, family))
                : Optional.empty();
    }

    private FormatCall(Expression.Call call, String family) {
        this.call = call;
        this.family = family;
    }

    /** Such as {@code Extractors.Csv}. */
    String name() {
        return ExpressionBinder.dottedName(call.owner()).replaceFirst(".*\\.", "") + "."
                + call.name().text();
    }

    /** Such as {@code Csv}. The connectors are not loaded for text. */
    public String formatAmong(Supplier<List<? extends Connector>> connectors) {
        String format = call.name().text();
        if (name().startsWith(family)
                && (FormatParameters.TEXT_FORMATS.contains(format)
                        || Connectors.named(connectors.get(), format).isPresent())) {
            return format;
        }
        List<String> known = Stream.concat(
                        FormatParameters.TEXT_FORMATS.stream(),
                        connectors.get().stream().map(Connector::name))
                .map(other -> family + "." + other)
                .toList();
        throw new ScriptError(
                call.span(),
                "'" + name() + "' is not one of Tarn's " + family + ".",
                Suggestions.instead(name(), known));
    }

    public FormatArguments bind(Map<String, Type> parameters, PathBinder paths) {
        var arguments = new FormatArguments(call.name().text());
        for (Expression.Argument option : call.arguments()) {
            Span span = option.value().span();
            Name name = option.label()
                    .or(() -> asEncoding(option.value(), paths))
                    .orElseThrow(
                            () -> new ScriptError(span, "This argument has no name.", "Name it, as in delimiter:';'."));
            Type type = parameters.get(name.text());
            if (type == null) {
                String problem = name() + " has no parameter '" + name.text() + "'.";
                throw new ScriptError(name.span(), problem, Suggestions.instead(name.text(), parameters.keySet()));
            }
            if (!arguments.add(name.text(), valuesOf(option.value(), type, paths), span)) {
                throw new ScriptError(name.span(), "'" + name.text() + "' is given twice.", "Remove one of them.");
            }
        }
        return arguments;
    }

    /** U-SQL has a form that takes an encoding without its name. */
    private static Optional<Name> asEncoding(Expression value, PathBinder paths) {
        return Optional.of(new Name("encoding", value.span()))
                .filter(name -> Conversions.isImplicit(paths.constants().typed(value), FormatParameters.ENCODING));
    }

    private static List<Expr.Constant> valuesOf(Expression syntax, Type type, PathBinder paths) {
        ExpressionBinder constants = paths.constants();
        if (type.equals(FormatParameters.TEXTS) || type.equals(FormatParameters.NUMBERS)) {
            return (syntax instanceof Expression.NewArray array ? array.elements() : List.of(syntax))
                    .stream()
                            .map(element -> constants.constant(element, type.element()))
                            .toList();
        }
        if (type.equals(FormatParameters.CHARACTERS)) {
            return List.of(
                    constants.typed(syntax).type().kind() == Kind.STRING
                            ? constants.constant(syntax, Type.STRING)
                            : Expr.Constant.of(String.valueOf((char) constants
                                    .constant(syntax, Type.of(Kind.CHAR))
                                    .bits())));
        }
        if (type.equals(FormatParameters.FILE)) {
            return constants.constant(syntax, Type.STRING).absent()
                    ? List.of()
                    : List.of(Expr.Constant.of(paths.content(syntax)));
        }
        Expr value = constants.bindAs(syntax, type);
        // An encoding is a Java charset, whose text is its name.
        Expr stored = type.equals(FormatParameters.ENCODING)
                ? Nulls.ifNotNull(value, charset -> Members.callOn(charset, "ToString", syntax.span()))
                : value;
        return List.of(constants.fold(stored, syntax.span()));
    }
}
