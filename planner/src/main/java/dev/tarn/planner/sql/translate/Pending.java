package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.type.Type;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.standard.Block;
import dev.tarn.planner.sql.standard.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The columns that stand in one SELECT's expressions for what is no scalar function: subqueries, aggregates, windows and
 * unnested lists. Each is added to the rows just before its first use.
 */
final class Pending {
    sealed interface Definition {}

    /** A value that is worked out once for each row. */
    record Computed(Expr value) implements Definition {}

    record Exists(Block subquery) implements Definition {}

    /** One of the columns of a subquery that has at most one row. */
    record Joined(Block subquery) implements Definition {}

    record Aggregated(AggregateUse use) implements Definition {}

    record Windowed(WindowUse use) implements Definition {}

    /** What all of one SELECT's lists give, side by side, is known only at its end. */
    record Unnested(Expr list) implements Definition {}

    private final Statement statement;
    private final IntFunction<Optional<String>> names;
    private final Map<Integer, Definition> definitions = new LinkedHashMap<>();
    private final Map<Record, Expr.Input> columnOfCall = new HashMap<>();

    /** What a grouping has left out, and the columns that it has for its keys. */
    private ImmutableBitSet ungrouped = ImmutableBitSet.of();

    private Map<Expr, Expr.Input> keys = Map.of();

    Pending(Statement statement, IntFunction<Optional<String>> names) {
        this.statement = statement;
        this.names = names;
    }

    Expr.Input add(Definition definition, Type type) {
        Expr.Input column = statement.newColumn(type);
        definitions.put(column.index(), definition);
        return column;
    }

    void addAll(Joined definition) {
        definition.subquery().columns().forEach(column -> definitions.put(column, definition));
    }

    /** Two spellings of a call are one. */
    Expr.Input add(AggregateUse use, Type type) {
        return columnOfCall.computeIfAbsent(use.withoutPositions(), unused -> add(new Aggregated(use), type));
    }

    Expr.Input add(WindowUse use, Type type) {
        WindowUse bare = use.map(Expr::withoutPositions);
        return columnOfCall.computeIfAbsent(
                new WindowUse(use.call().withoutPositions(), bare.partitionBy(), bare.order(), bare.frame()),
                unused -> add(new Windowed(use), type));
    }

    <D extends Definition> Map<Expr.Input, D> all(Class<D> kind) {
        Map<Expr.Input, D> found = new LinkedHashMap<>();
        definitions.forEach((column, definition) -> {
            if (kind.isInstance(definition)) {
                found.put(statement.column(column), kind.cast(definition));
            }
        });
        return found;
    }

    boolean defines(int column) {
        return definitions.containsKey(column);
    }

    /** Whether the value needs such a column, itself or through another. */
    boolean needs(Expr value, Class<? extends Definition> kind) {
        return value.inputs().stream().anyMatch(column -> needs(column, kind));
    }

    private boolean needs(int column, Class<? extends Definition> kind) {
        Definition definition = definitions.get(column);
        return definition != null
                && (kind.isInstance(definition) || inputsOf(definition).stream().anyMatch(input -> needs(input, kind)));
    }

    /** The columns that the value reads, itself or through those that stand for something. */
    ImmutableBitSet sourcesOf(ImmutableBitSet columns) {
        return ImmutableBitSet.union(columns.asList().stream()
                .map(column -> Optional.ofNullable(definitions.get(column))
                        .map(definition -> sourcesOf(inputsOf(definition)))
                        .orElseGet(() -> ImmutableBitSet.of(column)))
                .toList());
    }

    private static ImmutableBitSet inputsOf(Definition definition) {
        if (definition instanceof Exists exists) {
            return exists.subquery().outer();
        }
        if (definition instanceof Joined joined) {
            return joined.subquery().outer();
        }
        if (definition instanceof Aggregated aggregated) {
            return Block.columnsIn(aggregated.use().expressions());
        }
        return Block.columnsIn(
                definition instanceof Windowed windowed
                        ? windowed.use().expressions()
                        : List.of(
                                definition instanceof Computed computed
                                        ? computed.value()
                                        : ((Unnested) definition).list()));
    }

    /** Refuses a value that needs aggregates (unless they are allowed), windows or lists. The place completes "cannot stand in". */
    Expr allowedIn(String clause, boolean takesAggregates, Expr value, ParseTree place) {
        if (!takesAggregates && needs(value, Aggregated.class)) {
            throw Context.error(
                    place,
                    "An aggregate cannot stand in " + clause + ".",
                    clause.equals("WHERE") ? "Use HAVING." : "Compute it in a subquery.");
        }
        if (needs(value, Windowed.class)) {
            throw Context.error(
                    place,
                    "A window function cannot stand in " + clause + ".",
                    "Use QUALIFY, or compute it in a subquery.");
        }
        if (needs(value, Unnested.class)) {
            throw Context.error(place, "UNNEST cannot stand in " + clause + ".", "Put it in FROM.");
        }
        return value;
    }

    /** From here on, values are of groups. */
    void grouped(ImmutableBitSet leftOut, Map<Expr, Expr.Input> columnOfKey) {
        ungrouped = leftOut;
        keys = columnOfKey;
    }

    /** The value with the grouping's columns in place of its keys. */
    Expr overKeys(Expr value) {
        if (keys.isEmpty() || value instanceof Expr.Constant) {
            return value;
        }
        Expr.Input key = keys.get(value.withoutPositions());
        if (key != null) {
            return value.type().nullable() ? key : new Expr.Apply(Op.CAST, value.type(), key);
        }
        return value instanceof Expr.Apply apply ? apply.withOperands(this::overKeys) : value;
    }

    /** The block with all that the value reads, which must be {@link #overKeys} already. */
    Block supply(Block block, Expr value, ParseTree place) {
        return supply(block, List.of(value), place);
    }

    Block supply(Block block, List<Expr> values, ParseTree place) {
        return supply(block, Block.columnsIn(values), place);
    }

    private Block supply(Block block, ImmutableBitSet columns, ParseTree place) {
        Block rows = block;
        for (int column : columns) {
            rows = rows.columns().get(column) ? rows : supply(rows, column, place);
        }
        return rows;
    }

    private Block supply(Block block, int column, ParseTree place) {
        Definition definition = definitions.get(column);
        if (definition == null && ungrouped.get(column)) {
            throw Context.error(
                    place,
                    "The column"
                            + names.apply(column).map(name -> " '" + name + "'").orElse("")
                            + " is neither grouped by nor inside an aggregate.",
                    "Add it to GROUP BY, or take any_value of it.");
        }
        if (definition instanceof Unnested) {
            throw Context.error(
                    place, "This needs the elements of an UNNEST before they are there.", "Put the UNNEST in FROM.");
        }
        if (definition instanceof Computed computed) {
            Expr value = overKeys(computed.value());
            return supply(block, value, place).compute(Map.of(statement.column(column), value));
        }
        if (definition instanceof Exists exists) {
            return supply(block, exists.subquery().outer(), place)
                    .asOneTable()
                    .mark(exists.subquery(), statement.column(column));
        }
        if (definition instanceof Joined joined) {
            JoinType type = joined.subquery().isCorrelated() ? JoinType.LEFT : JoinType.INNER;
            return supply(block, joined.subquery().outer(), place).join(joined.subquery(), type, List.of());
        }
        return block;
    }

    /** The conditions that need no subquery come first, so that subqueries are run for few rows. */
    Block filter(Block block, Expr condition, ParseTree place) {
        Block rows = block;
        Map<Boolean, List<Expr>> byNeed = Truth.conjuncts(overKeys(condition)).stream()
                .collect(Collectors.partitioningBy(test -> test.inputs().stream()
                        .anyMatch(column -> defines(column) && !block.columns().get(column))));
        for (Expr test : Iterables.concat(requireNonNull(byNeed.get(false)), requireNonNull(byNeed.get(true)))) {
            boolean isNegated = test instanceof Expr.Apply apply && apply.op() == Op.NOT;
            if ((isNegated ? ((Expr.Apply) test).operand(0) : test) instanceof Expr.Input column
                    && definitions.get(column.index()) instanceof Exists exists
                    && !rows.has(column)) {
                rows = supply(rows, exists.subquery().outer(), place)
                        .asOneTable()
                        .filterBy(exists.subquery(), !isNegated);
            } else {
                rows = supply(rows, test, place).filter(test);
            }
        }
        return rows;
    }
}
