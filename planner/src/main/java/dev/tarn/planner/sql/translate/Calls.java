package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser.ArgumentContext;
import dev.tarn.parser.grammar.SqlParser.BoundContext;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.parser.grammar.SqlParser.FrameContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.NameContext;
import dev.tarn.parser.grammar.SqlParser.OrderByContext;
import dev.tarn.parser.grammar.SqlParser.ValueArgumentContext;
import dev.tarn.parser.grammar.SqlParser.WindowContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.Groupings;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.aggregate.Windows;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calls by name: of scalar functions, aggregates, window functions and UNNEST. */
record Calls(Expressions expressions) {

    private static final Set<String> TAKING_LABELS = Set.of("struct_pack", "struct_insert", "struct_update", "unnest");

    static String nameOf(CallContext call) {
        return SqlText.name(call.getChild(0)).toLowerCase(Locale.ROOT);
    }

    static List<ArgumentContext> argumentsOf(CallContext call) {
        return call.arguments() == null ? List.of() : call.arguments().argument();
    }

    /** Whether it has nothing but its arguments. */
    static boolean isPlain(FunctionCallContext syntax) {
        CallContext call = syntax.call();
        return syntax.getChildCount() == 1
                && call.quantifier() == null
                && call.orderBy() == null
                && call.nullTreatment() == null
                && call.all == null;
    }

    private Scope scope() {
        return expressions.scope();
    }

    Argument translate(FunctionCallContext syntax) {
        CallContext call = syntax.call();
        String name = nameOf(call);
        refuseLabels(name, argumentsOf(call));
        if (syntax.OVER() != null && (Groupings.isAggregate(name) || Windows.isWindowFunction(name))) {
            return window(syntax);
        }
        if (Groupings.isAggregate(name)) {
            return aggregate(syntax);
        }
        if (Windows.isWindowFunction(name)) {
            throw Context.error(syntax, name + " is a window function.", "Add OVER (…).");
        }
        refuseUnknown(name, call.getChild(0));
        if (!isPlain(syntax)) {
            throw Context.error(
                    syntax,
                    name + " is no aggregate or window function.",
                    "Give it only its arguments, with no *, DISTINCT, ORDER BY, FILTER or OVER.");
        }
        if (name.equals("try")) {
            return scalar(
                    name,
                    argumentsOf(call).stream()
                            .map(body -> expressions.lambda(List.of(), body))
                            .toList(),
                    syntax);
        }

        return switch (name) {
            case "struct_pack" -> scalar(name, fieldsOf(call), syntax);
            case "timestampadd", "timestampdiff" -> scalar(name, withUnitAsText(argumentsOf(call)), syntax);
            default -> scalar(name, expressions.all(argumentsOf(call)), syntax);
        };
    }

    private List<Argument> withUnitAsText(List<ArgumentContext> arguments) {
        return IntStream.range(0, arguments.size())
                .mapToObj(index -> index == 0 && arguments.get(0).getText().matches("\\w+")
                        ? Literals.text(arguments.get(0).getText())
                        : expressions.visit(arguments.get(index)))
                .toList();
    }

    /** One with no label goes by its column's name. */
    private List<Argument> fieldsOf(CallContext call) {
        return argumentsOf(call).stream()
                .flatMap(syntax -> expressions.all(List.of(syntax)).stream()
                        .map(field ->
                                field.label().isEmpty() ? field.labelled(ColumnNames.of(syntax, expressions)) : field))
                .toList();
    }

    static void refuseLabels(String name, List<ArgumentContext> arguments) {
        for (ArgumentContext argument : arguments) {
            if (argument instanceof ValueArgumentContext given
                    && given.label() != null
                    && !TAKING_LABELS.contains(name)) {
                refuseUnknown(name, given.getParent().getParent());
                throw Context.lacking(
                        given.label(), "named arguments for " + name, "Give them in their order, with no names.");
            }
        }
    }

    private static void refuseUnknown(String name, ParseTree place) {
        if ((SqlLibrary.overloadsOf(name).isEmpty() && !Generators.NAMES.contains(name)) || name.startsWith("$")) {
            List<String> known = SqlLibrary.names().stream()
                    .filter(other -> Character.isLetter(other.charAt(0)))
                    .sorted()
                    .toList();
            throw Context.lacking(
                    place,
                    "the function " + name,
                    Suggestions.nearest(name, known).orElse("The manual lists those that it has."));
        }
    }

    Argument scalar(String name, List<Argument> arguments, ParseTree place) {
        refuseUnknown(name, place);
        if (Groupings.isAggregate(name) || Windows.isWindowFunction(name)) {
            throw Context.error(place, name + " cannot be called after a dot.", "Write " + name + "(…).");
        }
        return Generators.NAMES.contains(name)
                ? new Generators(expressions, place).valueOf(name, arguments)
                : expressions.call(place, name, arguments);
    }

    private AggregateUse use(FunctionCallContext syntax, Expressions operands, List<SortItem> inputOrder) {
        CallContext call = syntax.call();

        if (call.all != null && !nameOf(call).equals("count") && syntax.OVER() == null) {
            throw Context.error(syntax, "Only count takes *.", "Name a column.");
        }
        OrderByContext order = syntax.orderBy() != null ? syntax.orderBy() : call.orderBy();
        return new AggregateUse(
                        nameOf(call),
                        call.qualifiedName() != null ? new Presence(scope()).of(call) : operands.all(argumentsOf(call)),
                        call.quantifier() != null && call.quantifier().DISTINCT() != null,
                        sortItems(order, operands),
                        syntax.orderBy() != null,
                        inputOrder,
                        syntax.FILTER() == null ? null : operands.condition(syntax.expression()),
                        Stream.of(syntax.nullTreatment(), call.nullTreatment())
                                .anyMatch(nulls -> nulls != null && nulls.IGNORE() != null),
                        Sites.of(Spans.of(syntax)))
                .map(value -> expressions.references().outsideLambda(value, syntax));
    }

    private static List<SortItem> sortItems(@Nullable OrderByContext order, Expressions keys) {
        return Stream.ofNullable(order)
                .flatMap(given -> given.sortItem().stream())
                .map(item -> {
                    if (item.ALL() != null) {
                        throw Context.error(item, "Only a query can be ordered by ALL.", "List the keys.");
                    }
                    return Ordering.item(item, keys.value(item.expression()));
                })
                .toList();
    }

    private Argument aggregate(FunctionCallContext syntax) {
        AggregateUse unordered = use(syntax, expressions.inAggregate(), List.of());
        Scope owner = ownerOf(unordered);
        unordered.expressions().forEach(value -> owner.pending().allowedIn("an aggregate", false, value, syntax));
        return scope().context().at(syntax, binder -> {
            var groupings = new Groupings(binder);
            AggregateUse use = unordered.order().isEmpty() && groupings.dependsOnOrder(unordered)
                    ? unordered.withInputOrder(owner.source().order())
                    : unordered;
            return Argument.of(add(use, owner, binder));
        });
    }

    /** In a correlated query, a group of no rows comes out of an outer join, as nulls. */
    static Expr add(AggregateUse use, Scope owner, Binder binder) {
        var groupings = new Groupings(binder);
        Expr column = owner.pending().add(use, groupings.typeOf(use));
        return groupings
                .resultOfNoRows(use)
                .filter(empty -> owner.context().outer() != null)
                .<Expr>map(empty -> new Expr.Apply(Op.COALESCE, column.type(), column, empty.as(column.type())))
                .orElse(column);
    }

    /** An aggregate belongs to the innermost query whose columns it reads. */
    private Scope ownerOf(AggregateUse use) {
        ImmutableBitSet read = Block.columnsIn(use.expressions());
        return scope().outwards()
                .filter(level -> read.stream()
                        .anyMatch(column -> level.source().block().columns().get(column)
                                || level.pending().defines(column)))
                .findFirst()
                .orElse(scope());
    }

    private Argument window(FunctionCallContext syntax) {
        List<WindowContext> parts =
                syntax.name() != null ? windowsOf(named(syntax.name())) : windowsOf(syntax.window());
        List<Expr> partitionBy = part(parts, WindowContext::expressions).stream()
                .flatMap(keys -> keys.expression().stream())
                .map(expressions::value)
                .toList();
        List<SortItem> order = sortItems(part(parts, WindowContext::orderBy).orElse(null), expressions);
        AggregateUse call = use(syntax, expressions, List.of());
        var use = new WindowUse(
                call,
                partitionBy,
                order,
                part(parts, WindowContext::frame).map(this::frameOf).orElse(WindowUse.Frame.DEFAULT));
        use.expressions()
                .forEach(value -> scope().pending()
                        .allowedIn(
                                "a window function",
                                true,
                                expressions.references().outsideLambda(value, syntax),
                                syntax));
        return Argument.of(scope().pending()
                .add(use, scope().context().at(syntax, binder -> new Windows(binder).typeOf(use))));
    }

    private WindowContext named(NameContext name) {
        return Optional.ofNullable(scope().windows().get(SqlText.name(name)))
                .orElseThrow(() -> Context.error(
                        name, "There is no window '" + SqlText.name(name) + "'.", "Define it in a WINDOW clause."));
    }

    /** The window, and those that it builds on. */
    private List<WindowContext> windowsOf(WindowContext window) {
        List<WindowContext> chain = new ArrayList<>(List.of(window));
        for (WindowContext last = window; last.name() != null; chain.add(last)) {
            last = named(last.name());
            if (chain.contains(last)) {
                throw Context.error(window, "This window builds on itself.", "Spell it out.");
            }
        }
        return chain;
    }

    private static <T extends ParseTree> Optional<T> part(
            List<WindowContext> windows, Function<WindowContext, @Nullable T> clause) {
        List<T> given = windows.stream()
                .flatMap(window -> Stream.ofNullable(clause.apply(window)))
                .toList();
        if (given.size() > 1) {
            throw Context.error(
                    given.get(0), "The window that this builds on has such a clause already.", "Remove one of them.");
        }
        return given.stream().findFirst();
    }

    private WindowUse.Frame frameOf(FrameContext syntax) {
        WindowUse.Bound start = boundOf(syntax.bound(0));
        WindowUse.Bound end = syntax.bound().size() > 1 ? boundOf(syntax.bound(1)) : WindowUse.Frame.DEFAULT.end();
        if (start.direction().compareTo(end.direction()) > 0
                || (start.direction() == WindowUse.Direction.FOLLOWING && start.offset() == null)
                || (end.direction() == WindowUse.Direction.PRECEDING && end.offset() == null)) {
            throw Context.error(syntax, "This frame starts after it ends.", "Put the earlier bound first.");
        }
        WindowUse.Exclusion exclusion = syntax.CURRENT() != null
                ? WindowUse.Exclusion.CURRENT_ROW
                : syntax.GROUP() != null
                        ? WindowUse.Exclusion.GROUP
                        : syntax.TIES() != null ? WindowUse.Exclusion.TIES : WindowUse.Exclusion.NO_OTHERS;
        return new WindowUse.Frame(
                WindowUse.Unit.valueOf(syntax.unit.getText().toUpperCase(Locale.ROOT)), start, end, exclusion);
    }

    private WindowUse.Bound boundOf(BoundContext syntax) {
        return new WindowUse.Bound(
                syntax.CURRENT() != null
                        ? WindowUse.Direction.CURRENT_ROW
                        : syntax.PRECEDING() != null ? WindowUse.Direction.PRECEDING : WindowUse.Direction.FOLLOWING,
                syntax.operand() == null ? null : expressions.value(syntax.operand()));
    }
}
