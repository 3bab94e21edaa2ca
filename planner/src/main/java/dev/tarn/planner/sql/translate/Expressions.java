package dev.tarn.planner.sql.translate;

import com.google.common.collect.Lists;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.json.JsonCasts;
import dev.tarn.parser.grammar.SqlBaseVisitor;
import dev.tarn.parser.grammar.SqlParser.ArgumentContext;
import dev.tarn.parser.grammar.SqlParser.CastContext;
import dev.tarn.parser.grammar.SqlParser.ChainedCallContext;
import dev.tarn.parser.grammar.SqlParser.ChoiceContext;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ColumnSetContext;
import dev.tarn.parser.grammar.SqlParser.ComprehensionContext;
import dev.tarn.parser.grammar.SqlParser.ElementContext;
import dev.tarn.parser.grammar.SqlParser.ExistsContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.ExtractionContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.IntervalContext;
import dev.tarn.parser.grammar.SqlParser.LambdaContext;
import dev.tarn.parser.grammar.SqlParser.ListContext;
import dev.tarn.parser.grammar.SqlParser.ListQueryContext;
import dev.tarn.parser.grammar.SqlParser.LiteralContext;
import dev.tarn.parser.grammar.SqlParser.MapContext;
import dev.tarn.parser.grammar.SqlParser.MemberContext;
import dev.tarn.parser.grammar.SqlParser.NameContext;
import dev.tarn.parser.grammar.SqlParser.NumberedColumnContext;
import dev.tarn.parser.grammar.SqlParser.OperandContext;
import dev.tarn.parser.grammar.SqlParser.OverlayContext;
import dev.tarn.parser.grammar.SqlParser.ParenthesizedContext;
import dev.tarn.parser.grammar.SqlParser.PlainContext;
import dev.tarn.parser.grammar.SqlParser.PositionInContext;
import dev.tarn.parser.grammar.SqlParser.SimpleContext;
import dev.tarn.parser.grammar.SqlParser.SliceContext;
import dev.tarn.parser.grammar.SqlParser.StructContext;
import dev.tarn.parser.grammar.SqlParser.SubqueryContext;
import dev.tarn.parser.grammar.SqlParser.SubstringFromContext;
import dev.tarn.parser.grammar.SqlParser.SuffixCastContext;
import dev.tarn.parser.grammar.SqlParser.TrimFromContext;
import dev.tarn.parser.grammar.SqlParser.TypedLiteralContext;
import dev.tarn.parser.grammar.SqlParser.UnpackedArgumentContext;
import dev.tarn.parser.grammar.SqlParser.UnpackedContext;
import dev.tarn.parser.grammar.SqlParser.ValueArgumentContext;
import dev.tarn.parser.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Types an expression. Each form of syntax becomes a call of the function that stands for it. */
final class Expressions extends SqlBaseVisitor<Argument> {
    private final Scope scope;
    private final References references;

    /** The column that a COLUMNS stands for in this reading. */
    private final @Nullable Expr chosen;

    Expressions(Scope scope) {
        this(new References(scope, Map.of(), false), null);
    }

    private Expressions(References references, @Nullable Expr chosen) {
        scope = references.scope();
        this.references = references;
        this.chosen = chosen;
    }

    Expressions with(Expr column) {
        return new Expressions(references, column);
    }

    Scope scope() {
        return scope;
    }

    References references() {
        return references;
    }

    Expressions inAggregate() {
        return new Expressions(new References(scope, references.parameters(), true), chosen);
    }

    @Override
    public Argument visit(ParseTree syntax) {
        if (syntax instanceof PlainContext || syntax instanceof SimpleContext) {
            return visit(syntax.getChild(0));
        }
        return syntax.accept(
                syntax instanceof ExpressionContext
                        ? new Predicates(this)
                        : syntax instanceof OperandContext ? new Operators(this) : this);
    }

    Expr value(ParseTree syntax) {
        return visit(syntax).value();
    }

    Expr condition(ParseTree syntax) {
        Expr value = value(syntax);
        return scope.context().at(syntax, binder -> binder.cast(value, Type.BOOL));
    }

    List<Argument> all(List<? extends ParseTree> syntax) {
        List<Argument> values = new ArrayList<>();
        for (ParseTree part : syntax) {
            if ((part instanceof UnpackedArgumentContext ? part.getChild(0) : part)
                    instanceof UnpackedContext unpacked) {
                new Stars(this)
                        .of(unpacked.columnSet())
                        .forEach(
                                column -> values.add(Argument.of(column.value()).labelled(column.name())));
            } else {
                values.add(visit(part));
            }
        }
        return List.copyOf(values);
    }

    Argument call(ParseTree place, String function, List<Argument> arguments) {
        return Argument.of(scope.context().at(place, binder -> binder.call(function, arguments)));
    }

    Argument call(ParseTree place, String function, Argument... arguments) {
        return call(place, function, List.of(arguments));
    }

    /** The expression without the rules and the brackets that only lead to it. */
    static ParseTree bare(ParseTree syntax) {
        if (syntax instanceof PlainContext || syntax instanceof SimpleContext) {
            return bare(syntax.getChild(0));
        }
        return syntax instanceof ParenthesizedContext group
                        && group.expressions().expression().size() == 1
                ? bare(group.expressions().expression(0))
                : syntax;
    }

    /** The values of a row in brackets, or else the expression itself. */
    static List<? extends ParseTree> partsOf(ParseTree syntax) {
        return bare(syntax) instanceof ParenthesizedContext row
                ? row.expressions().expression()
                : List.of(syntax);
    }

    Argument lambda(List<? extends ParseTree> names, ParseTree body) {
        return Argument.ofLambda(new Argument.LambdaBody() {
            @Override
            public int parameterCount() {
                return names.size();
            }

            @Override
            public Expr over(List<Expr> given) {
                Map<String, Expr> parameters = new HashMap<>(references.parameters());
                for (int index = 0; index < names.size(); index++) {
                    parameters.put(SqlText.name(names.get(index)).toLowerCase(Locale.ROOT), given.get(index));
                }
                return new Expressions(new References(scope, parameters, references.inAggregate()), chosen).value(body);
            }
        });
    }

    @Override
    public Argument visitLambda(LambdaContext syntax) {
        return lambda(syntax.name(), syntax.expression());
    }

    @Override
    public Argument visitValueArgument(ValueArgumentContext syntax) {
        return visit(syntax.expression()).labelled(syntax.label() == null ? "" : SqlText.name(syntax.label()));
    }

    @Override
    public Argument visitElement(ElementContext syntax) {
        return call(syntax, "$element", visit(syntax.primary()), visit(syntax.expression()));
    }

    @Override
    public Argument visitSlice(SliceContext syntax) {
        List<Argument> operands = new ArrayList<>(List.of(visit(syntax.primary()), end(syntax.from), end(syntax.to)));
        Optional.ofNullable(syntax.step).map(this::visit).ifPresent(operands::add);
        return call(syntax, "$slice", operands);
    }

    private Argument end(@Nullable ExpressionContext syntax) {
        return syntax == null ? Argument.literal(Expr.Constant.nullOf(Type.UNKNOWN)) : visit(syntax);
    }

    @Override
    public Argument visitSuffixCast(SuffixCastContext syntax) {
        return cast(syntax, value(syntax.primary()), SqlText.source(syntax.type()), false);
    }

    @Override
    public Argument visitCast(CastContext syntax) {
        return cast(syntax, value(syntax.expression()), SqlText.source(syntax.type()), syntax.TRY_CAST() != null);
    }

    @Override
    public Argument visitTypedLiteral(TypedLiteralContext syntax) {
        String type = syntax.name().getText() + (syntax.zoned() == null ? "" : " " + SqlText.source(syntax.zoned()));
        return cast(syntax, Expr.Constant.of(SqlText.string(syntax.STRING())), type, false);
    }

    private Argument cast(ParseTree place, Expr value, String type, boolean lenient) {
        return Argument.of(scope.context().at(place, binder -> JsonCasts.cast(binder, value, type, lenient)));
    }

    @Override
    public Argument visitChainedCall(ChainedCallContext syntax) {
        String name = SqlText.name(syntax.label()).toLowerCase(Locale.ROOT);
        List<ArgumentContext> others =
                syntax.arguments() == null ? List.of() : syntax.arguments().argument();
        Calls.refuseLabels(name, others);
        List<Argument> operands = new ArrayList<>(List.of(visit(syntax.primary())));
        operands.addAll(all(others));
        return new Calls(this).scalar(name, operands, syntax);
    }

    @Override
    public Argument visitMember(MemberContext syntax) {
        List<String> parts = References.partsOf(syntax);
        return parts.isEmpty()
                ? call(syntax, "$member", visit(syntax.primary()), Literals.text(SqlText.name(syntax.label())))
                : references.resolve(parts, syntax);
    }

    @Override
    public Argument visitColumn(ColumnContext syntax) {
        return references.resolve(References.partsOf(syntax), syntax);
    }

    @Override
    public Argument visitNumberedColumn(NumberedColumnContext syntax) {
        return Argument.of(references.numbered(syntax).value());
    }

    @Override
    public Argument visitColumnSet(ColumnSetContext syntax) {
        if (chosen == null) {
            throw Context.error(
                    syntax, "COLUMNS cannot stand here.", "Use it in SELECT, WHERE, ORDER BY, DISTINCT ON or UNPIVOT.");
        }
        return Argument.of(chosen);
    }

    @Override
    public Argument visitLiteral(LiteralContext syntax) {
        return new Literals(scope.context()).of((TerminalNode) syntax.getChild(0));
    }

    @Override
    public Argument visitInterval(IntervalContext syntax) {
        Argument amount = syntax.expression() != null
                ? visit(syntax.expression())
                : syntax.STRING() != null
                        ? Literals.text(SqlText.string(syntax.STRING()))
                        : Literals.number(
                                syntax.sign == null ? "" : syntax.sign.getText(),
                                syntax.INTEGER() != null ? syntax.INTEGER() : syntax.DECIMAL());
        return Argument.of(new Literals(scope.context()).interval(syntax, amount));
    }

    @Override
    public Argument visitChoice(ChoiceContext syntax) {
        Optional<Argument> subject = Optional.ofNullable(syntax.subject).map(this::visit);
        List<Argument> operands = new ArrayList<>();
        for (int branch = 0; branch < syntax.when.size(); branch++) {
            ExpressionContext when = syntax.when.get(branch);
            operands.add(subject.map(value -> call(when, "=", value, visit(when)))
                    .orElseGet(() -> Argument.of(condition(when))));
            operands.add(visit(syntax.then.get(branch)));
        }
        operands.add(syntax.otherwise == null ? Literals.nothing() : visit(syntax.otherwise));
        return call(syntax, "$case", operands);
    }

    @Override
    public Argument visitExtraction(ExtractionContext syntax) {
        return call(syntax, "date_part", Literals.text(SqlText.name(syntax.getChild(2))), visit(syntax.expression()));
    }

    @Override
    public Argument visitPositionIn(PositionInContext syntax) {
        return call(syntax, "instr", visit(syntax.operand(1)), visit(syntax.operand(0)));
    }

    @Override
    public Argument visitSubstringFrom(SubstringFromContext syntax) {
        List<Argument> operands = new ArrayList<>(all(syntax.expression()));
        if (syntax.from == null) {
            operands.add(1, Argument.literal(Expr.Constant.of(Kind.INT, 1)));
        }
        return call(syntax, "substring", operands);
    }

    @Override
    public Argument visitOverlay(OverlayContext syntax) {
        return call(syntax, "overlay", all(syntax.expression()));
    }

    @Override
    public Argument visitTrimFrom(TrimFromContext syntax) {
        String function = syntax.LEADING() != null ? "ltrim" : syntax.TRAILING() != null ? "rtrim" : "trim";
        return call(syntax, function, Lists.reverse(all(syntax.expression())));
    }

    @Override
    public Argument visitExists(ExistsContext syntax) {
        return new Subqueries(this).exists(syntax.query());
    }

    @Override
    public Argument visitListQuery(ListQueryContext syntax) {
        return new Subqueries(this).list(syntax.query());
    }

    @Override
    public Argument visitSubquery(SubqueryContext syntax) {
        Argument value = new Subqueries(this).scalar(syntax.query());
        scope.scalarSubqueries().put(syntax, value.value());
        return value;
    }

    @Override
    public Argument visitList(ListContext syntax) {
        return call(
                syntax,
                "list_value",
                all(
                        syntax.expressions() == null
                                ? syntax.getRuleContexts(UnpackedContext.class)
                                : syntax.expressions().expression()));
    }

    @Override
    public Argument visitComprehension(ComprehensionContext syntax) {
        Argument list = visit(syntax.source);
        List<NameContext> element = syntax.name();
        if (element.size() > 1 && syntax.condition != null) {
            throw Context.lacking(
                    syntax, "a comprehension with both an index and IF", "Use list_filter and list_transform.");
        }
        Argument kept = syntax.condition == null
                ? list
                : call(syntax.condition, "list_filter", list, lambda(element, syntax.condition));
        return call(syntax, "list_transform", kept, lambda(element, syntax.value));
    }

    @Override
    public Argument visitMap(MapContext syntax) {
        List<List<Argument>> entries = Lists.partition(all(syntax.expression()), 2);
        return call(
                syntax,
                "map",
                Stream.of(0, 1)
                        .map(side -> call(
                                syntax,
                                "list_value",
                                entries.stream().map(entry -> entry.get(side)).toList()))
                        .toList());
    }

    @Override
    public Argument visitStruct(StructContext syntax) {
        return call(
                syntax,
                "struct_pack",
                syntax.structField().stream()
                        .map(field -> visit(field.expression()).labelled(SqlText.name(field.getChild(0))))
                        .toList());
    }

    @Override
    public Argument visitFunctionCall(FunctionCallContext syntax) {
        return new Calls(this).translate(syntax);
    }

    @Override
    public Argument visitParenthesized(ParenthesizedContext syntax) {
        List<Argument> values = all(syntax.expressions().expression());
        return values.size() == 1 ? values.get(0) : call(syntax, "row", values);
    }
}
