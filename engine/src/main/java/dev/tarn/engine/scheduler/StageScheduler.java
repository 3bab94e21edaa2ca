package dev.tarn.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.tarn.planner.physical.Capacity;
import dev.tarn.planner.physical.PhysicalPlan;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.physical.StageOutput;
import dev.tarn.planner.physical.StageVertices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lets every stage start whose inputs are ready, as far as the job's slots and its room for tables allow. */
public final class StageScheduler {
    private final PhysicalPlan plan;
    private final Map<Integer, Stage> running = new HashMap<>();
    private final Set<Integer> ended = new HashSet<>();
    private final Set<Integer> holdingRows = new HashSet<>();

    /** Sizes that the plan is given only when some stage depends on them, since planning again costs as much for one as for many. */
    private final Map<Integer, StageOutput> untold = new HashMap<>();

    public StageScheduler(PhysicalPlan plan) {
        this.plan = plan;
    }

    public boolean isComplete() {
        return running.isEmpty() && waiting().findAny().isEmpty();
    }

    private Stream<Stage> waiting() {
        return plan.stages().stream()
                .filter(stage -> !ended.contains(stage.number()) && !running.containsKey(stage.number()));
    }

    private Stream<Stage> ready() {
        return waiting().filter(stage -> ended.containsAll(stage.awaits()));
    }

    /** The stages to start now, lowest number first. Each needs at least a slot, so no more run than there are slots. */
    public List<StageVertices> start() {
        if (ready().anyMatch(stage -> !Collections.disjoint(untold.keySet(), stage.awaits()))
                || running.size() + ready().count() < plan.capacity().slots()) {
            plan.refine(untold);
            untold.clear();
        }
        Capacity capacity = plan.capacity();
        long tableBytes = running.values().stream().mapToLong(Stage::tableBytes).sum();
        List<StageVertices> started = new ArrayList<>();
        for (Stage stage : ready().toList()) {
            boolean fits =
                    running.size() < capacity.slots() && tableBytes + stage.tableBytes() <= capacity.broadcastBytes();
            if (fits || running.isEmpty()) {
                tableBytes += stage.tableBytes();
                running.put(stage.number(), stage);
                started.add(plan.verticesOf(plan.selectedFiles().narrowed(stage)));
            }
        }
        return started;
    }

    /**
     * Takes the end of a stage, with what it has kept for later ones.
     *
     * @return the stages whose rows nothing will read any more
     */
    public List<Integer> end(int stage, Optional<? extends StageOutput> kept) {
        requireNonNull(running.remove(stage));
        ended.add(stage);
        kept.ifPresent(output -> {
            holdingRows.add(stage);
            untold.put(stage, output);
        });
        var unread = new TreeSet<>(holdingRows);
        Stream.concat(running.values().stream(), waiting())
                .forEach(later -> later.inputs().forEach(unread::remove));
        plan.heldStages().forEach(unread::remove);
        holdingRows.removeAll(unread);
        return List.copyOf(unread);
    }
}
