package dev.tarn.planner.usql.source;

import dev.tarn.api.Extractor;
import dev.tarn.api.LineExtractor;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.FormatParameters;
import dev.tarn.planner.usql.query.UserOperatorBinder;
import dev.tarn.planner.usql.scope.PathBinder;
import java.util.ArrayList;
import java.util.List;

/** Binds an EXTRACT's USING. */
final class Extractors {
    private Extractors() {}

    static ExtractOptions bind(Expression syntax, PathBinder paths) {
        return FormatCall.of(syntax, "Extractors")
                .map(call -> ExtractOptions.of(
                        call.bind(FormatParameters.forReading(call.formatAmong(Connectors::inputs)), paths)))
                .orElseGet(() -> custom(syntax, paths.constants()));
    }

    /** {@code allowEmpty} is for Tarn, so the class's constructor is not given it. */
    private static ExtractOptions custom(Expression syntax, ExpressionBinder constants) {
        Expression code = syntax;
        boolean allowEmpty = false;
        if (syntax instanceof Expression.New creation) {
            List<Expression.Argument> arguments = new ArrayList<>();
            for (Expression.Argument argument : creation.arguments()) {
                if (argument.label()
                        .filter(label -> label.text().equals("allowEmpty"))
                        .isPresent()) {
                    allowEmpty = constants.constant(argument.value(), Type.BOOL).bits() != 0;
                } else {
                    arguments.add(argument);
                }
            }
            code = new Expression.New(creation.type(), arguments, creation.elements(), creation.span());
        }
        Expr instance = UserOperatorBinder.instance(code, constants, Extractor.class, LineExtractor.class);
        return ExtractOptions.of(
                new Format.Custom(
                        instance,
                        (instance instanceof Expr.Apply call && call.detail() instanceof Detail.Foreign foreign)
                                ? foreign.splits()
                                : UserOperatorBinder.plays(instance, LineExtractor.class, constants)),
                allowEmpty);
    }
}
