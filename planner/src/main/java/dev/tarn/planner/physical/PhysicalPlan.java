package dev.tarn.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.optimizer.LogicalPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A job's stages. They are all there from the start, as estimates would have them. Each real size that a choice was made from
 * has its part of the plan made again. A stage keeps its number through that, and a new one takes the next. Only a
 * {@link Recursion} adds parts, and takes those that have ended away.
 *
 * <p>A stage whose {@link Stage#awaits} have all ended will not change again.
 */
public final class PhysicalPlan {
    private final Capacity capacity;
    private final Map<Integer, Root> sharedRowsets = new HashMap<>();
    private final Set<Root> roots = new LinkedHashSet<>();
    private final List<Recursion> unfinished = new ArrayList<>();
    private final NavigableMap<Integer, Stage> stages = new TreeMap<>();
    private final Map<Integer, StageOutput> estimated = new HashMap<>();
    private final Map<Integer, StageOutput> measured = new HashMap<>();
    private final SelectedFiles selectedFiles = new SelectedFiles();
    private final LogicalPlan program;
    private final Lowering lowering;
    private int lastNumber;

    /**
     * What a script writes. Its plan gives the named columns, and then any others that {@code order} sorts by.
     *
     * @param selection the number of the {@link FileSelection} that its rows are, if they are one
     */
    public record Output(List<String> columns, List<Plan.SortKey> order, Sink sink, OptionalInt selection, Site site) {}

    /** An output, a shared rowset or a part of a recursion, whose stages are planned together. */
    final class Root {
        private final Optional<Recursion> roundOf;
        private final Function<Root, Optional<Fragment>> planner;
        private final Map<Stages.Key, Integer> numbers = new HashMap<>();
        private final Map<Integer, Recursion> recursions = new HashMap<>();
        private final Set<Integer> own = new HashSet<>();
        private final Set<Integer> guessed = new HashSet<>();
        private Optional<Fragment> stored = Optional.empty();

        private Root(Optional<Recursion> roundOf, Function<Root, Optional<Fragment>> planner) {
            this.roundOf = roundOf;
            this.planner = planner;
        }

        void plan() {
            own.forEach(stages::remove);
            own.clear();
            guessed.clear();
            stored = planner.apply(this);
        }

        /** Forgets all but the size of what it has stored. Its stages must have ended. */
        void retire() {
            roots.remove(this);
            recursions.values().forEach(Recursion::retire);
            recursions.clear();
            for (int number : numbers.values()) {
                stages.remove(number);
                estimated.remove(number);
                if (number != storedStage()) {
                    measured.remove(number);
                }
            }
        }

        Capacity capacity() {
            return capacity;
        }

        SelectedFiles selectedFiles() {
            return selectedFiles;
        }

        int numberOf(Stages.Key key) {
            return numbers.computeIfAbsent(key, unused -> ++lastNumber);
        }

        void add(Stage stage, StageOutput estimate) {
            own.add(stage.number());
            stages.put(stage.number(), stage);
            estimated.put(stage.number(), estimate);
        }

        /** For a choice, which is made again if this is only an estimate. */
        StageOutput consult(int stage) {
            if (!measured.containsKey(stage)) {
                guessed.add(stage);
            }
            return outputOf(stage);
        }

        Optional<StageOutput> measured(int stage) {
            return Optional.ofNullable(measured.get(stage));
        }

        /** Reads its rows, unless it is an output. */
        Fragment stored() {
            return stored.orElseThrow();
        }

        int storedStage() {
            return ((Plan.ShuffleRead) stored().plan().source()).stage();
        }

        Fragment shared(int rowset) {
            Root root = sharedRowsets.get(rowset);
            if (root == null) {
                PlanNode rows = lowering.lower(program.shared().get(rowset).plan());
                int id = lowering.newId();
                root = addRoot(Optional.empty(), self -> {
                    var at = new Stages(self, id, Site.NONE);
                    return Optional.of(at.keepShared(Stages.Role.ROWS, new StagePlanner(self).plan(rows)));
                });
                sharedRowsets.put(rowset, root);
            }
            return root.stored();
        }

        /** It is started once, however often this root is planned. */
        Recursion recursion(PlanNode node, long rowsWanted) {
            return recursions.computeIfAbsent(node.id(), id -> {
                var recursion = new Recursion(this, node, rowsWanted);
                unfinished.add(recursion);
                return recursion;
            });
        }

        /** The innermost recursion in whose newest round it stands. */
        Recursion enclosing() {
            return roundOf.orElseThrow();
        }

        /** Another that stores rows, in the same round if this is in one. */
        Root beside(Function<Root, Fragment> storing) {
            return addRoot(roundOf, storing.andThen(Optional::of));
        }

        Root inRoundOf(Recursion recursion, Function<Root, Fragment> storing) {
            return addRoot(Optional.of(recursion), storing.andThen(Optional::of));
        }
    }

    /** The program has a plan for each output. */
    public PhysicalPlan(List<Output> outputs, LogicalPlan program, Capacity capacity) {
        this.capacity = capacity;
        this.program = program;
        lowering = new Lowering(program);
        for (int index : Plan.leading(outputs.size())) {
            Output output = outputs.get(index);
            PlanNode rows = lowering.lower(program.outputs().get(index));
            int id = lowering.newId();
            addRoot(Optional.empty(), self -> {
                new OutputPlanner(new Stages(self, id, output.site()), index, output)
                        .write(new StagePlanner(self).plan(rows));
                return Optional.empty();
            });
        }
    }

    private Root addRoot(Optional<Recursion> roundOf, Function<Root, Optional<Fragment>> planner) {
        var root = new Root(roundOf, planner);
        root.plan();
        roots.add(root);
        return root;
    }

    public Capacity capacity() {
        return capacity;
    }

    public SelectedFiles selectedFiles() {
        return selectedFiles;
    }

    /** By number. They include those that have ended, but for a recursion's earlier rounds. */
    public Collection<Stage> stages() {
        return Collections.unmodifiableCollection(stages.values());
    }

    /** Those whose rows a stage that is not there yet may read. */
    public Stream<Integer> heldStages() {
        return unfinished.stream().flatMap(Recursion::heldStages);
    }

    public StageOutput outputOf(int stage) {
        return requireNonNull(measured.getOrDefault(stage, estimated.get(stage)));
    }

    /** Takes what stages have really kept, by their numbers. Throws a {@link JobFailure} for a recursion that does not end. */
    public void refine(Map<Integer, StageOutput> outputs) {
        measured.putAll(outputs);
        roots.stream()
                .filter(root -> !Collections.disjoint(root.guessed, outputs.keySet()))
                .toList()
                .forEach(Root::plan);
        List.copyOf(unfinished).forEach(Recursion::advance);
        unfinished.removeIf(Recursion::hasEnded);
    }

    /** Cuts a stage's input into vertices, by what is known of it now. */
    public StageVertices verticesOf(Stage stage) {
        return VertexInputs.cut(stage, this::outputOf, capacity);
    }
}
