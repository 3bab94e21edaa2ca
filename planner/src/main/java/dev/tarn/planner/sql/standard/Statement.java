package dev.tarn.planner.sql.standard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.sql.convert.Conversion;
import dev.tarn.planner.sql.convert.PlannedTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** The columns and tables of one statement. */
public final class Statement {
    private final RelOptCluster cluster;
    private final List<Expr.Input> columns = new ArrayList<>();
    private final Map<String, Source> sources = new HashMap<>();
    private final IdentityHashMap<SqlNode, Source> sourceOfScan = new IdentityHashMap<>();
    private final BitSet used = new BitSet();
    private int names;

    private record Source(RelNode plan, List<Expr.Input> columns) {}

    public Statement(RelOptCluster cluster) {
        this.cluster = cluster;
    }

    public Expr.Input newColumn(Type type) {
        var column = new Expr.Input(columns.size(), type.orNull());
        columns.add(column);
        return column;
    }

    public Expr.Input column(int number) {
        return columns.get(number);
    }

    /** The rows of the plan, as those columns. */
    public Block scan(RelNode plan, List<Expr.Input> given) {
        String name = newName("t");
        var source = new Source(plan, given);
        SqlNode from = Nodes.as(Nodes.name(name), newName("r"));
        sources.put(name, source);
        sourceOfScan.put(from, source);
        return Block.over(this, from, given);
    }

    /** One row, of which nothing is read. */
    public Block unit() {
        RelNode row = new ValuesRel(cluster, List.of(Type.BOOL), List.of(List.of(Expr.Constant.of(true))), Site.NONE);
        return scan(row, List.of(newColumn(Type.BOOL)));
    }

    /** The values for each of the block's rows. It must not be correlated. */
    public RelNode plan(Block block, List<Expr> values, Binder binder) {
        Source only = sourceOfScan.get(block.from());
        if (only != null
                && block.where().isEmpty()
                && Set.copyOf(only.columns()).containsAll(values)) {
            // Only columns of one table, as in a view of a file. Calcite takes long over many, and has nothing to add.
            IntUnaryOperator place = Plan.placesIn(Lists.transform(only.columns(), Expr.Input::index));
            return Algebra.pick(
                    only.plan(),
                    values.stream()
                            .map(value -> place.applyAsInt(((Expr.Input) value).index()))
                            .toList());
        }
        Map<String, PlannedTable> tables = new HashMap<>();
        SqlNode query = block.select(
                        values,
                        values.stream().map(value -> newColumn(value.type())).toList())
                .accept(new SqlShuttle() {
                    /** A block may stand in several places, and Calcite keeps what it learns of a node by its identity. */
                    @Override
                    public @Nullable SqlNode visit(SqlCall call) {
                        var copy = new CallCopyingArgHandler(call, true);
                        call.getOperator().acceptCall(this, call, false, copy);
                        return copy.result();
                    }

                    @Override
                    public SqlNode visit(SqlNodeList list) {
                        return Nodes.list(list.stream()
                                .map(node -> requireNonNull(node.accept(this)))
                                .toList());
                    }

                    @Override
                    public SqlNode visit(SqlIdentifier name) {
                        Source source = sources.get(name.names.get(0));
                        if (source != null) {
                            tables.computeIfAbsent(name.getSimple(), unused -> tableOf(source));
                        }
                        return name.clone(SqlParserPos.ZERO);
                    }
                });
        return new Conversion(cluster, binder).convert(requireNonNull(query), tables);
    }

    /** Calcite is spared the columns that nothing names, but a table must have one. */
    private PlannedTable tableOf(Source source) {
        List<Integer> named = IntStream.range(0, source.columns().size())
                .filter(place -> used.get(source.columns().get(place).index()))
                .boxed()
                .toList();
        List<Integer> places = named.isEmpty() ? List.of(0) : named;
        return new PlannedTable(
                source.plan(),
                places,
                places.stream()
                        .map(place -> nameOf(source.columns().get(place).index()))
                        .toList());
    }

    String newName(String start) {
        return start + names++;
    }

    static String nameOf(int column) {
        return "c" + column;
    }

    SqlNode reference(int column) {
        used.set(column);
        return Nodes.name(nameOf(column));
    }

    RelDataType toRel(Type type) {
        return RelTypes.of(cluster).toRel(type.orNull());
    }
}
