package dev.tarn.planner.usql.query;

import dev.tarn.api.Applier;
import dev.tarn.api.Combiner;
import dev.tarn.api.Processor;
import dev.tarn.api.Reducer;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.Order;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.ScalarLowering;
import dev.tarn.planner.algebra.UserRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Callee;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Builds the plans of PROCESS, REDUCE, COMBINE and APPLY. */
public record UserOperatorBinder(Bindings bindings) {
    /** An expression that makes an object of one of these interfaces. */
    public static Expr instance(Expression syntax, ExpressionBinder constants, Class<?>... roles) {
        Expr instance = constants.typed(syntax);
        if (instance instanceof Expr.Apply call && call.detail() instanceof Detail.Foreign foreign) {
            String contract = "I" + roles[0].getSimpleName();
            if (!foreign.contract().equals(contract)) {
                throw new ScriptError(
                        syntax.span(),
                        instance.type().name() + " cannot be used here.",
                        "Its class must derive from " + contract + ".");
            }
            return instance;
        }
        if (Stream.of(roles).noneMatch(role -> plays(instance, role, constants))) {
            throw new ScriptError(
                    syntax.span(),
                    instance.type() + " cannot be used here.",
                    Stream.of(roles)
                            .map(Class::getName)
                            .collect(Collectors.joining(" or ", "Its class must implement ", ".")));
        }
        return instance;
    }

    public static boolean plays(Expr instance, Class<?> role, ExpressionBinder constants) {
        return constants
                .context()
                .types()
                .userClass(instance.type())
                .filter(role::isAssignableFrom)
                .isPresent();
    }

    public Rowset apply(Rowset left, Source.Applier applier) {
        Expr instance = instance(applier.code(), bindings.constants(), Applier.class);
        List<Field> declared = bindings.fieldsOf(applier.table().columns());
        var operation = new UserOperation(
                applier.outer() ? UserOperation.Role.OUTER_APPLY : UserOperation.Role.CROSS_APPLY,
                instance,
                0,
                List.of(new UserOperation.Side(0, left.names())),
                declared,
                List.of(),
                Map.of());
        checkColumns(operation, left.fields(), applier.code().span());
        RelNode plan = new UserRel(
                left.plan(), operation, List.of(), Sites.of(applier.code().span()));
        return left.beside(
                new Rowset(plan, declared.stream().map(Field::name).toList())
                        .as(applier.table().alias().text()),
                plan);
    }

    public Rowset bind(Query.UserOperator syntax, List<Rowset> inputs) {
        var role = UserOperation.Role.valueOf(syntax.operator().text());
        Class<?> contract = role == UserOperation.Role.PROCESS
                ? Processor.class
                : role == UserOperation.Role.REDUCE ? Reducer.class : Combiner.class;
        Expr instance = instance(syntax.code(), bindings.constants(), contract);
        List<Field> produced = produced(syntax, inputs);
        Grouped input = role == UserOperation.Role.COMBINE ? combined(syntax, inputs) : grouped(syntax, inputs.get(0));
        var operation = new UserOperation(
                role, instance, input.keyCount(), input.sides(), produced, List.of(), readOnly(syntax, produced));
        if (instance.isForeign()) {
            checkReadOnly(syntax, inputs);
        }
        inputs.forEach(
                rows -> checkColumns(operation, rows.fields(), syntax.code().span()));
        return new Rowset(
                new UserRel(
                        input.plan(),
                        operation,
                        input.presort(),
                        Sites.of(syntax.operator().span().to(syntax.code().span()))),
                produced.stream().map(Field::name).toList());
    }

    private static Map<String, String> readOnly(Query.UserOperator syntax, List<Field> produced) {
        return syntax.readOnly().containsKey("*")
                ? produced.stream().collect(Collectors.toMap(Field::name, Field::name))
                : syntax.readOnly();
    }

    /** A misspelt column would otherwise be left empty. */
    private static void checkReadOnly(Query.UserOperator syntax, List<Rowset> inputs) {
        syntax.readOnly().forEach((column, source) -> {
            if (!column.equals("*")
                    && inputs.stream().noneMatch(input -> input.names().contains(source))) {
                throw new ScriptError(
                        syntax.operator().span(),
                        "READONLY names '" + source + "', which is no column of the input.",
                        Suggestions.instead(source, inputs.get(0).names()));
            }
        });
    }

    private static void checkColumns(UserOperation operation, List<Field> input, Span span) {
        if (!operation.instance().isForeign()) {
            Stream.concat(input.stream(), operation.produced().stream())
                    .forEach(column -> Rowset.refuseUserType(column, span));
        }
    }

    private record Grouped(RelNode plan, int keyCount, List<UserOperation.Side> sides, List<Plan.SortKey> presort) {}

    /** A column without a type has that of the input's column of the same name. */
    private List<Field> produced(Query.UserOperator syntax, List<Rowset> inputs) {
        List<Field> fields = new ArrayList<>();
        for (Query.Declared item : syntax.produced()) {
            if (item instanceof Query.ColumnsOf all) {
                fields.addAll(inputs.stream()
                        .filter(input -> input.sources().contains(all.name().toString()))
                        .findFirst()
                        .map(Rowset::fields)
                        .orElseGet(() -> bindings.fieldsOf(
                                Callee.of(all.name(), ObjectKind.TYPE, bindings).columns())));
            } else {
                var column = (Query.ColumnDefinition) item;
                fields.add(inputs.stream()
                        .flatMap(input -> input.fields().stream())
                        .filter(field -> column.type().isEmpty()
                                && field.name().equals(column.name().text()))
                        .findFirst()
                        .orElseGet(() -> bindings.fieldOf(column.name(), column.type())));
            }
        }
        Rowset.uniqueNames(fields.stream()
                .map(field -> new Name(field.name(), syntax.operator().span()))
                .toList());
        return fields;
    }

    /** The keys, the input's columns, and what to sort by. */
    private Grouped grouped(Query.UserOperator syntax, Rowset input) {
        ExpressionBinder expressions = ExpressionBinder.over(input.scope(), bindings);
        List<Expr> values = new ArrayList<>(syntax.on().stream()
                .map(key -> Keys.over(expressions).bind(key).asKey())
                .toList());
        int keyCount = values.size();
        values.addAll(input.columns());
        List<Plan.SortKey> presort = addSortKeys(syntax.inputs().get(0), expressions, values, 0);
        return new Grouped(
                Algebra.compute(input.plan(), values),
                keyCount,
                List.of(new UserOperation.Side(keyCount, input.names())),
                presort);
    }

    private static List<Plan.SortKey> addSortKeys(
            Query.Presorted input, ExpressionBinder expressions, List<Expr> values, int offset) {
        List<Plan.SortKey> keys = new ArrayList<>();
        for (Order.Item item : input.order()) {
            keys.add(new Plan.SortKey(offset + values.size(), item.descending()));
            values.add(Keys.over(expressions).bind(item.key()).asKey());
        }
        return keys;
    }

    /** A union of both sides: the keys, which side it is, and each side's columns and sort keys, null in the other's rows. */
    private Grouped combined(Query.UserOperator syntax, List<Rowset> inputs) {
        List<List<Expr>> keys = equalities(syntax.on().get(0), inputs.get(0), inputs.get(1));
        List<UserOperation.Side> sides = new ArrayList<>();
        List<Plan.SortKey> presort = new ArrayList<>();
        List<List<Expr>> own = new ArrayList<>();
        int next = keys.size() + 1;
        for (Rowset input : inputs) {
            List<Expr> values = new ArrayList<>(input.columns());
            presort.addAll(addSortKeys(
                    syntax.inputs().get(sides.size()), ExpressionBinder.over(input.scope(), bindings), values, next));
            sides.add(new UserOperation.Side(next, input.names()));
            own.add(values);
            next += values.size();
        }
        RelNode[] branches = new RelNode[2];
        Arrays.setAll(branches, side -> {
            List<Expr> values = new ArrayList<>();
            keys.stream()
                    .map(key -> key.get(side))
                    .forEach(key -> values.add(Nulls.retype(key, key.type().orNull())));
            values.add(Expr.Constant.of(side == 1));
            for (int part = 0; part < own.size(); part++) {
                for (Expr value : own.get(part)) {
                    values.add(
                            part == side
                                    ? Nulls.retype(value, value.type().orNull())
                                    : Expr.Constant.nullOf(value.type()));
                }
            }
            return Algebra.compute(inputs.get(side).plan(), values);
        });
        return new Grouped(Algebra.union(List.of(branches)), keys.size(), sides, presort);
    }

    /** Each has a value of each side, over that side's own columns. */
    private List<List<Expr>> equalities(Expression condition, Rowset left, Rowset right) {
        List<RexNode> tests = Conditions.of(left.plan())
                .conjuncts(RexFactory.of(left.plan()).values(JoinBinder.conditions(condition, left, right, bindings)));
        List<JoinKey> keys = JoinRel.leadingKeys(left.plan(), right.plan(), tests);
        if (keys.size() < tests.size() || !keys.stream().allMatch(JoinKey::isSettledByBytes)) {
            throw new ScriptError(
                    condition.span(),
                    "COMBINE groups rows by equal keys.",
                    "Write only equalities between its two sides, joined by AND.");
        }
        return keys.stream()
                .map(key -> List.of(
                        ScalarLowering.value(key.left()).asKey(),
                        ScalarLowering.value(key.right())
                                .remap(column -> column - left.names().size())
                                .asKey()))
                .toList();
    }
}
