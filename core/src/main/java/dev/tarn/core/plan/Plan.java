package dev.tarn.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tree of operators that one vertex runs. Its leaves read the vertex's part of a file or of a shuffle. */
public sealed interface Plan {
    List<Type> schema();

    /** The streamed input first, if there is any. */
    List<Plan> inputs();

    /** A plan through which the rows of one input stream. */
    sealed interface Step extends Plan {
        Plan input();

        Step withInput(Plan newInput);

        /** Which columns of the input these columns are, if it streams them all through unchanged. */
        default Optional<List<Integer>> inputColumnsOf(List<Integer> columns) {
            if (this instanceof Project project) {
                List<Expr> values = select(project.values(), columns);
                return values.stream().allMatch(Expr.Input.class::isInstance)
                        ? Optional.of(values.stream()
                                .map(value -> ((Expr.Input) value).index())
                                .toList())
                        : Optional.empty();
            }
            if (this instanceof BroadcastJoin join) {
                List<Integer> outputs = join.spec().probe().outputs();
                return Optional.of(columns)
                        .filter(all -> all.stream().allMatch(column -> column < outputs.size()))
                        .map(all -> select(outputs, all));
            }
            return Optional.of(columns).filter(all -> this instanceof Filter || this instanceof RuntimeFilter);
        }

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }
    }

    /**
     * Reads the vertex's files. Rows have the declared {@code fields} and then the file's {@code virtual} columns, of
     * which only those in {@code used} come out.
     *
     * @param bounds comparisons of {@code fields} with constants, joined by AND and OR. Rows that fail them are not
     *     wanted, but may come out.
     * @param subfields where the last so many of {@code fields} lie inside earlier ones
     */
    record Extract(
            List<Field> fields,
            List<Field> virtual,
            List<Integer> used,
            Format format,
            ReadOptions options,
            Expr bounds,
            List<Subfield> subfields)
            implements Plan {
        /** The field with that name of the struct at that place among the extract's fields. */
        public record Subfield(int struct, String name) {}

        public Extract {
            subfields = List.copyOf(subfields);
            fields = List.copyOf(fields);
            virtual = List.copyOf(virtual);
            used = List.copyOf(used);
        }

        public Extract(List<Field> fields, List<Field> virtual, Format format, ReadOptions options) {
            this(
                    fields,
                    virtual,
                    leading(fields.size() + virtual.size()),
                    format,
                    options,
                    Expr.Constant.of(true),
                    List.of());
        }

        public Extract(List<Field> fields, Format format) {
            this(fields, List.of(), format, ReadOptions.STRICT);
        }

        public Extract forFewerFiles() {
            return new Extract(fields, virtual, used, format, options.forFewerFiles(), bounds, subfields);
        }

        public Extract within(Expr newBounds) {
            return new Extract(fields, virtual, used, format, options, newBounds, subfields);
        }

        /** The fields that are columns of the files. */
        public List<Field> topFields() {
            return fields.subList(0, fields.size() - subfields.size());
        }

        /** With a further column, which is a field of one of its structs. */
        public Extract taking(Subfield subfield, Field column) {
            int place = fields.size();
            return new Extract(
                    Stream.concat(fields.stream(), Stream.of(column)).toList(),
                    virtual,
                    Stream.concat(used.stream().map(index -> index < place ? index : index + 1), Stream.of(place))
                            .toList(),
                    format,
                    options,
                    bounds,
                    Stream.concat(subfields.stream(), Stream.of(subfield)).toList());
        }

        public List<Field> columns() {
            return select(Stream.concat(fields.stream(), virtual.stream()).toList(), used);
        }

        public Extract keeping(List<Integer> columns) {
            return new Extract(fields, virtual, select(used, columns), format, options, bounds, subfields);
        }

        @Override
        public List<Type> schema() {
            return columns().stream().map(Field::type).toList();
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    record Values(List<Type> schema, List<List<Expr.Constant>> rows) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    /** Counts from {@code start} by {@code step}. Its schema has a long for the number, unless nothing reads that. */
    record Series(List<Type> schema, long start, long step, long count) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    /** Gives no rows, but finds a {@link Checkpoint} at the end of its split, whose range is of stored bits. */
    record Survey() implements Plan {
        @Override
        public List<Type> schema() {
            return List.of();
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    /**
     * Reads what an earlier stage wrote. The first {@code keyCount} columns chose each row's bucket; with none, the
     * buckets are in order. The buckets of a shared one are not freed, since other stages read them too.
     */
    record ShuffleRead(int stage, List<Type> schema, int keyCount, boolean shared) implements Plan {
        public ShuffleRead {
            schema = List.copyOf(schema);
            if (shared && keyCount > 0) {
                throw new IllegalArgumentException("a hashed bucket is freed when it is split");
            }
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    record Filter(Plan input, Expr condition) implements Step {
        public Filter {
            if (!condition.type().equals(Type.BOOL)) {
                throw new IllegalArgumentException("not a condition: " + condition);
            }
        }

        @Override
        public List<Type> schema() {
            return input.schema();
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Filter(newInput, condition);
        }
    }

    record Project(Plan input, List<Expr> values) implements Step {
        public Project {
            values = List.copyOf(values);
        }

        @Override
        public List<Type> schema() {
            return values.stream().map(Expr::type).toList();
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Project(newInput, values);
        }
    }

    /** Gives the keys, then one column for each call. */
    record Aggregate(Plan input, List<Integer> keys, List<AggregateCall> calls, Phase phase) implements Step {
        public Aggregate {
            keys = List.copyOf(keys);
            calls = List.copyOf(calls);
        }

        @Override
        public List<Type> schema() {
            List<Type> types = new ArrayList<>(select(input.schema(), keys));
            calls.forEach(call -> types.add(phase == Phase.FINAL ? call.resultType() : call.stateType()));
            return types;
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Aggregate(newInput, keys, calls, phase);
        }

        /** Merges the states that this aggregate gives, once {@code states} has brought each group's together. */
        public Aggregate mergedFrom(Plan states, Phase mergePhase) {
            return new Aggregate(states, leading(keys.size()), AggregateCall.merging(calls, keys.size()), mergePhase);
        }
    }

    enum Phase {
        /** Gives states, and may give several for one group. */
        PARTIAL,
        /** Gives states, and only one for a group whose rows arrive in one partition and fit in memory. */
        MERGE,
        /** Gives one result for each group. All rows of a group must arrive in one partition. */
        FINAL
    }

    sealed interface Join extends Plan {
        JoinSpec spec();

        /** A stored shuffle, perhaps under an aggregate that merges its states. */
        Plan build();
    }

    /** Streams its input past a table that is built once from all buckets of {@code build}. */
    sealed interface Broadcasting extends Step {
        Plan build();

        JoinSpec.Side buildSide();

        long buildRows();

        default int buildStage() {
            return ((ShuffleRead) build().source()).stage();
        }

        @Override
        default List<Plan> inputs() {
            return List.of(input(), build());
        }
    }

    /** Gives every row whose {@code keys} are those of some row of {@code build}, once. Unless it is {@code exact}, it may give others too. */
    record RuntimeFilter(Plan input, List<Integer> keys, ShuffleRead build, long buildRows, boolean exact)
            implements Broadcasting {
        public RuntimeFilter {
            keys = List.copyOf(keys);
            if (!select(input.schema(), keys).equals(build.schema().subList(0, build.keyCount()))) {
                throw new IllegalArgumentException("keys of different types are encoded differently");
            }
        }

        @Override
        public JoinSpec.Side buildSide() {
            return new JoinSpec.Side(leading(keys.size()), List.of());
        }

        @Override
        public List<Type> schema() {
            return input.schema();
        }

        @Override
        public Step withInput(Plan newInput) {
            return new RuntimeFilter(newInput, keys, build, buildRows, exact);
        }
    }

    record BroadcastJoin(Plan input, Plan build, JoinSpec spec, long buildRows) implements Broadcasting, Join {
        public BroadcastJoin {
            spec.check(input.schema(), build.schema());
            if (spec.type().keepsUnmatchedRight()) {
                throw new IllegalArgumentException("no one vertex knows which broadcast rows are unmatched");
            }
        }

        @Override
        public JoinSpec.Side buildSide() {
            return spec.build();
        }

        @Override
        public List<Type> schema() {
            return spec.schema(input.schema(), build.schema());
        }

        @Override
        public Step withInput(Plan newInput) {
            return new BroadcastJoin(newInput, build, spec, buildRows);
        }
    }

    /** Joins, partition by partition, two shuffles that were spread by the join's keys. */
    record ShuffleJoin(ShuffleRead probe, Plan build, JoinSpec spec) implements Join {
        public ShuffleJoin {
            spec.check(probe.schema(), build.schema());
        }

        @Override
        public List<Type> schema() {
            return spec.schema(probe.schema(), build.schema());
        }

        @Override
        public List<Plan> inputs() {
            return List.of(probe, build);
        }
    }

    /**
     * Gives the first {@code width} columns in order, and ties as they came; any others serve only as keys. If it keeps every row it sorts each
     * partition, and otherwise it gives those from {@code start} up to {@code end} of the vertex's whole input.
     */
    record Sort(Plan input, List<SortKey> keys, int width, long start, long end) implements Step {
        public Sort {
            keys = List.copyOf(keys);
        }

        public Sort(Plan input, List<SortKey> keys, int width) {
            this(input, keys, width, 0, Long.MAX_VALUE);
        }

        public boolean sortsEachPartition() {
            return start == 0 && end == Long.MAX_VALUE;
        }

        @Override
        public List<Type> schema() {
            return input.schema().subList(0, width);
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Sort(newInput, keys, width, start, end);
        }
    }

    /**
     * Gives the rows from {@code start} up to {@code end}, as they come.
     *
     * @param rowsBeforeBuckets of the shuffle that it reads, if it counts all of that and not only the vertex's part
     * @param stopsInput whether the vertex reads no further once it has its rows
     */
    record Limit(Plan input, long start, long end, List<Long> rowsBeforeBuckets, boolean stopsInput) implements Step {
        @Override
        public List<Type> schema() {
            return input.schema();
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Limit(newInput, start, end, rowsBeforeBuckets, stopsInput);
        }
    }

    /** Adds a column for each call. Each partition of the input must be sorted by the two lists of columns. */
    record Window(
            Plan input,
            List<Integer> partitionBy,
            List<Integer> orderBy,
            List<WindowCall> calls,
            @Nullable Slicing slicing)
            implements Step {
        @Override
        public List<Plan> inputs() {
            return slicing == null ? List.of(input) : List.of(input, slicing.summaries());
        }

        @Override
        public List<Type> schema() {
            return Stream.concat(input.schema().stream(), calls.stream().map(WindowCall::type))
                    .toList();
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Window(newInput, partitionBy, orderBy, calls, slicing);
        }
    }

    /**
     * Says that a window's input is a shuffle that holds its one partition in order, and that each vertex has a slice.
     *
     * @param firstBuckets of each slice
     * @param summaries a bucket for each slice, with partial aggregates of its rows: their count, and one for each call
     */
    record Slicing(List<Integer> firstBuckets, ShuffleRead summaries) {}

    /** Gives the values in its input's one column, which holds the states of a distinct aggregate. */
    record DistinctValues(Plan input, Type valueType) implements Step {
        @Override
        public List<Type> schema() {
            return List.of(valueType);
        }

        @Override
        public Step withInput(Plan newInput) {
            return new DistinctValues(newInput, valueType);
        }
    }

    /**
     * Replaces the last column, a collection, with the values of each element in turn. If {@code outer}, an empty one
     * gives a row of nulls. If the last column is a long, it drops it and repeats the row that many times.
     */
    record Explode(Plan input, boolean outer) implements Step {
        public static List<Type> schemaOver(List<Type> input, boolean outer) {
            Stream<Type> parts =
                    input.get(input.size() - 1).arguments().stream().map(type -> outer ? type.orNull() : type);
            return Stream.concat(input.stream().limit(input.size() - 1), parts).toList();
        }

        @Override
        public List<Type> schema() {
            return schemaOver(input.schema(), outer);
        }

        @Override
        public Step withInput(Plan newInput) {
            return new Explode(newInput, outer);
        }
    }

    /** If it takes groups, each partition of its input must be sorted by their keys. */
    record User(Plan input, UserOperation operation) implements Step {
        @Override
        public List<Type> schema() {
            return operation.schemaOver(input.schema());
        }

        @Override
        public Step withInput(Plan newInput) {
            return new User(newInput, operation);
        }
    }

    /** Nulls come last in both directions. */
    record SortKey(int column, boolean descending) {}

    /** Where the rows that stream through this plan come from. */
    default Plan source() {
        return this instanceof Step step ? step.input().source() : this;
    }

    /** The operators through which those rows stream, from their source to this one. */
    default List<Plan> pipeline() {
        var operators = new ArrayDeque<>(List.of(this));
        while (operators.getFirst() instanceof Step step) {
            operators.addFirst(step.input());
        }
        return List.copyOf(operators);
    }

    /** Those that this operator itself works out for its rows. */
    default Stream<Expr> expressions() {
        if (this instanceof Filter filter) {
            return Stream.of(filter.condition());
        }
        if (this instanceof Join join) {
            return Stream.ofNullable(join.spec().residual());
        }
        return this instanceof Project project ? project.values().stream() : Stream.empty();
    }

    /** This plan and every plan under it. */
    default Stream<Plan> walk() {
        return Stream.concat(Stream.of(this), inputs().stream().flatMap(Plan::walk));
    }

    static List<Expr> columnsOf(List<Type> schema) {
        return IntStream.range(0, schema.size())
                .<Expr>mapToObj(index -> new Expr.Input(index, schema.get(index)))
                .toList();
    }

    static List<Integer> leading(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    static <T> List<T> select(List<T> columns, List<Integer> indexes) {
        return indexes.stream().map(columns::get).toList();
    }

    /** Where each column first stands among these. Their own {@code indexOf} would search anew for each. */
    static IntUnaryOperator placesIn(Iterable<Integer> columns) {
        Map<Integer, Integer> places = new HashMap<>();
        int place = 0;
        for (int column : columns) {
            places.putIfAbsent(column, place++);
        }
        return column -> requireNonNull(places.get(column));
    }
}
