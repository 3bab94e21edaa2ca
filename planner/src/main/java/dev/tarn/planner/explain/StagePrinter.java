package dev.tarn.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.planner.physical.OperatorTree;
import dev.tarn.planner.physical.PhysicalPlan;
import dev.tarn.planner.physical.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists each stage's steps in the order in which rows pass through them. */
public final class StagePrinter {
    private static final int MOST_FILES = 3;
    private static final int LONGEST_NAME = 60;

    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, List<String>> shuffledNames = new HashMap<>();

    private final List<String> outputs;

    private final boolean isSql;

    private StagePrinter(List<String> outputs, boolean isSql) {
        this.isSql = isSql;
        this.outputs = outputs;
    }

    /** {@code outputs} says of each of the job's outputs what it writes and where. */
    public static String print(PhysicalPlan plan, List<String> outputs, boolean isSql) {
        var printer = new StagePrinter(outputs, isSql);
        plan.stages()
                .forEach(stage -> printer.stage(stage, plan.verticesOf(stage).count()));
        plan.stages().stream()
                .flatMap(stage -> stage.notes().stream())
                .forEach(note -> printer.text.append(note.message()).append('\n'));
        if (plan.stages().stream()
                .flatMap(stage -> stage.tree().operators().stream())
                .anyMatch(operator -> operator.plan() instanceof Plan.Join)) {
            printer.text.append(
                    "Joins are shown as the files suggest. A run chooses from the real sizes, and keeps these numbers.\n");
        }
        return printer.text.toString();
    }

    private void stage(Stage stage, int vertices) {
        text.append(stage.name()).append(": ").append(vertices).append(vertices == 1 ? " vertex\n" : " vertices\n");
        if (stage.isSample()) {
            add("measure", "the start of a file, to choose between shuffling before and after the join");
        } else if (stage.purpose() instanceof Stage.Survey) {
            add("survey", files((OperatorTree.Source) stage.tree()) + ", for places from which to inflate");
        } else {
            List<String> names = steps(stage.tree());
            shuffledNames.put(stage.number(), names);
            if (stage.purpose() instanceof Stage.Gather gather) {
                add(
                        "repeat",
                        "SV%d's round over its own rows in place of SV%d's, until it keeps none"
                                .formatted(gather.round(), gather.seed()));
            }
            if (stage.purpose() instanceof Stage.Output output) {
                add("output", outputs.get(output.index()));
            } else if (stage.sink() instanceof Sink.Shuffle shuffle) {
                add(
                        "shuffle",
                        shuffle.keyCount() == 0 ? "to one bucket" : "by " + list(names.subList(0, shuffle.keyCount())));
            } else if (stage.sink() instanceof Sink.Keep) {
                add(
                        "keep",
                        stage.purpose() instanceof Stage.FirstRows
                                ? "in order, and stop reading once there are enough"
                                : "in order");
            } else {
                add("shuffle", "by ranges of the sort keys");
            }
        }
        text.append('\n');
    }

    /** Returns the names of the columns. */
    private List<String> steps(OperatorTree operator) {
        if (operator instanceof OperatorTree.Source source) {
            return source(source);
        }
        List<List<String>> inputs = operator.inputs().stream().map(this::steps).toList();
        if (operator instanceof OperatorTree.Union) {
            add("union", "of the " + inputs.size() + " inputs above");
            return inputs.get(0);
        }
        return step(operator.plan(), inputs.get(0));
    }

    private List<String> read(Plan.ShuffleRead read) {
        add("read", "SV" + read.stage());
        return requireNonNull(shuffledNames.get(read.stage()));
    }

    private List<String> source(OperatorTree.Source source) {
        Plan plan = source.plan();
        if (plan instanceof Plan.Extract extract) {
            List<String> names = extract.columns().stream().map(Field::name).toList();
            add("extract", (names.isEmpty() ? "rows" : list(names)) + " from " + files(source));
            if (extract.bounds() instanceof Expr.Apply bounds) {
                add(
                        "skip",
                        (extract.format() instanceof Format.Named format
                                                && format.name().equals(DatabaseFormat.NAME)
                                        ? "in the database, where it can, rows with no "
                                        : "row groups with no ")
                                + printerOf(extract.fields().stream()
                                                .map(Field::name)
                                                .toList())
                                        .print(bounds));
            }
            return names;
        }
        if (plan instanceof Plan.Values values) {
            add("values", values.rows().size() + (values.rows().size() == 1 ? " row" : " rows"));
            return numbered("value", values.schema().size());
        }
        if (plan instanceof Plan.Series series) {
            add("series", series.count() + " numbers from " + series.start() + " by " + series.step());
            return Collections.nCopies(series.schema().size(), "number");
        }
        return plan instanceof Plan.ShuffleJoin join
                ? join("hash-shuffle", join, read(join.probe()))
                : read((Plan.ShuffleRead) plan);
    }

    private List<String> step(Plan plan, List<String> input) {
        if (plan instanceof Plan.Explode) {
            add("explode", input.get(input.size() - 1));
            return Stream.concat(
                            input.stream().limit(input.size() - 1),
                            numbered("element", plan.schema().size() - input.size() + 1).stream())
                    .toList();
        }
        if (plan instanceof Plan.User user) {
            UserOperation operation = user.operation();
            add(
                    operation.role().name().replaceFirst(".*_", "").toLowerCase(Locale.ROOT),
                    operation.role() == UserOperation.Role.EVALUATE
                            ? operation.produced().stream()
                                    .map(Field::name)
                                    .collect(Collectors.joining(", ", "", " in .NET"))
                            : "with "
                                    + (operation.instance().isForeign()
                                            ? printerOf(input).print(operation.instance())
                                            : operation.instance().type()));
            return Stream.concat(
                            operation.role().keepsInput() ? input.stream() : Stream.empty(),
                            operation.produced().stream().map(Field::name))
                    .toList();
        }
        if (plan instanceof Plan.DistinctValues) {
            add("list", "the values of " + input.get(0));
            return List.of("value");
        }
        if (plan instanceof Plan.Window window) {
            return window(window, input);
        }
        if (plan instanceof Plan.Filter filter) {
            add("filter", printerOf(input).print(filter.condition()));
            return input;
        }
        if (plan instanceof Plan.RuntimeFilter filter) {
            add(
                    "filter",
                    list(Plan.select(input, filter.keys())) + " at run time by the keys of SV" + filter.buildStage());
            return input;
        }
        if (plan instanceof Plan.Project project) {
            return project(project, input);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(aggregate, input);
        }
        if (plan instanceof Plan.Sort sort) {
            List<String> keys = sort.keys().stream()
                    .map(key -> input.get(key.column()) + (key.descending() ? " DESC" : ""))
                    .toList();
            add(
                    "sort",
                    "by " + (keys.isEmpty() ? "nothing" : list(keys))
                            + (sort.sortsEachPartition() ? "" : " for " + rows(sort.start(), sort.end())));
            return input.subList(0, sort.width());
        }
        if (plan instanceof Plan.Limit limit) {
            add("limit", "to " + rows(limit.start(), limit.end()));
            return input;
        }
        return join("broadcast", (Plan.Join) plan, input);
    }

    private static String rows(long start, long end) {
        return "rows " + (start + 1) + (end == Long.MAX_VALUE ? " onwards" : " to " + end);
    }

    private List<String> project(Plan.Project project, List<String> input) {
        var printer = printerOf(input);
        List<String> computed = project.values().stream()
                .filter(value -> !(value instanceof Expr.Input))
                .map(printer::print)
                .toList();
        if (!computed.isEmpty()) {
            add("compute", list(computed));
        }
        // A name stands in every later step, so a long one would double with each.
        List<String> names =
                new ArrayList<>(project.values().stream().map(printer::nested).toList());
        names.replaceAll(name -> name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "…" : name);
        // Brackets tell a later step that reads an added column from one that works its value out again.
        if (Collections.indexOfSubList(
                        project.values(), Plan.columnsOf(project.input().schema()))
                == 0) {
            names.subList(input.size(), names.size()).replaceAll(name -> "[" + name + "]");
        }
        return names;
    }

    private List<String> aggregate(Plan.Aggregate aggregate, List<String> input) {
        List<String> keys = Plan.select(input, aggregate.keys());
        List<String> calls =
                aggregate.calls().stream().map(call -> call(call, input)).toList();
        String what = (calls.isEmpty() ? "distinct rows" : list(calls)) + (keys.isEmpty() ? "" : " by " + list(keys));
        add("aggregate", (aggregate.phase() == Plan.Phase.FINAL ? "" : "partial ") + what);
        return Stream.concat(keys.stream(), calls.stream()).toList();
    }

    private List<String> window(Plan.Window window, List<String> input) {
        List<String> calls = window.calls().stream()
                .map(call -> Optional.ofNullable(call.aggregate())
                        .map(aggregate -> call(aggregate, input))
                        .orElse(call.function() + "(" + list(Plan.select(input, call.columns())) + ")"))
                .toList();
        add(
                "window",
                list(calls)
                        + (window.slicing() == null ? "" : " in slices")
                        + (window.partitionBy().isEmpty()
                                ? ""
                                : " by " + list(Plan.select(input, window.partitionBy()))));
        return Stream.concat(input.stream(), calls.stream()).toList();
    }

    private static List<String> numbered(String noun, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> noun + number).toList();
    }

    private static String call(AggregateCall call, List<String> input) {
        if (call.column() == AggregateCall.NONE) {
            return "COUNT(*)";
        }
        String column = input.get(call.column());
        String weight = call.weight() == AggregateCall.NONE ? "" : " weighted by " + input.get(call.weight());
        return call.merges()
                ? column
                : call.function() + "(" + (call.distinct() ? "DISTINCT " : "") + column + weight + ")";
    }

    private List<String> join(String method, Plan.Join join, List<String> probe) {
        JoinSpec spec = join.spec();
        int source = ((Plan.ShuffleRead) join.build().source()).stage();
        List<String> other = requireNonNull(shuffledNames.get(source));
        List<String> names = Stream.concat(
                        Plan.select(probe, spec.probe().outputs()).stream(),
                        Plan.select(other, spec.build().outputs()).stream())
                .toList();
        List<String> conditions = new ArrayList<>();
        for (int key = 0; key < spec.probe().keys().size(); key++) {
            conditions.add(probe.get(spec.probe().keys().get(key)) + (isSql ? " = SV" : " == SV") + source + "."
                    + other.get(spec.build().keys().get(key)));
        }
        List<String> qualified = IntStream.range(0, names.size())
                .mapToObj(column ->
                        (column < spec.probe().outputs().size() ? "" : "SV" + source + ".") + names.get(column))
                .toList();
        Optional.ofNullable(spec.residual())
                .map(conditions.isEmpty() ? printerOf(qualified)::print : printerOf(qualified)::nested)
                .ifPresent(conditions::add);
        String kind = switch (spec.type()) {
                    case INNER -> "";
                    case LEFT, RIGHT, FULL -> " outer";
                    case SEMI, ANTI, MARK -> " " + spec.type().name().toLowerCase(Locale.ROOT);
                }
                + (spec.build().bounds().isEmpty() ? "" : " range");
        add(
                "join",
                method + kind + " with SV" + source
                        + (conditions.isEmpty() ? "" : " on " + String.join(isSql ? " AND " : " && ", conditions)));
        return spec.type().givesPairs()
                ? names
                : Stream.concat(names.stream().limit(spec.probe().outputs().size()), Stream.of("mark"))
                        .limit(join.schema().size())
                        .toList();
    }

    private static String files(OperatorTree.Source source) {
        List<String> names =
                source.files().stream().map(InputFile::name).distinct().toList();
        return names.size() <= MOST_FILES ? list(names) : names.get(0) + " and " + (names.size() - 1) + " more files";
    }

    private ExprPrinter printerOf(List<String> names) {
        return new ExprPrinter(names, isSql);
    }

    private static String list(List<String> items) {
        return String.join(", ", items);
    }

    private void add(String verb, String details) {
        text.append("  %-10s%s\n".formatted(verb, details));
    }
}
