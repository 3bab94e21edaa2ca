package dev.tarn.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.FileSelection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Holds a scan back until the outputs that {@linkplain FileSelection select its files} have ended, and then narrows it. */
public final class SelectedFiles {
    private final Map<Integer, Integer> stages = new HashMap<>();
    private final Map<Integer, Set<String>> locations = new ConcurrentHashMap<>();

    void expect(int selection, int stage) {
        stages.put(selection, stage);
    }

    /** Any thread may call it, before the stage that found them ends. */
    public void put(int selection, Set<String> found) {
        locations.put(selection, found);
    }

    /** A statement that is explained by itself lacks the outputs of those before it. */
    List<Integer> stagesAwaitedBy(OperatorTree tree) {
        return selectionsIn(tree)
                .flatMap(selection -> Stream.ofNullable(stages.get(selection.number())))
                .toList();
    }

    private static Stream<FileSelection> selectionsIn(OperatorTree tree) {
        return tree.operators().stream()
                .flatMap(operator ->
                        operator instanceof OperatorTree.Source source ? source.selections().stream() : Stream.empty());
    }

    /** All that it awaits must have ended. */
    public Stage narrowed(Stage stage) {
        return selectionsIn(stage.tree()).findAny().isEmpty() ? stage : stage.withTree(narrowed(stage.tree()));
    }

    private OperatorTree narrowed(OperatorTree tree) {
        if (tree instanceof OperatorTree.Step step) {
            OperatorTree input = narrowed(step.input());
            return new OperatorTree.Step(input, step.plan().withInput(input.plan()), step.site());
        }
        if (!(tree instanceof OperatorTree.Source source)) {
            return new OperatorTree.Union(
                    tree.inputs().stream().map(this::narrowed).toList());
        }
        if (source.selections().isEmpty()) {
            return source;
        }
        List<InputFile> files = source.files().stream()
                .filter(file -> source.selections().stream().allMatch(selection -> admits(selection, file)))
                .toList();
        Plan plan = files.isEmpty() ? new Plan.Values(source.plan().schema(), List.of()) : source.plan();
        return new OperatorTree.Source(plan, files, OptionalInt.empty(), source.site());
    }

    private boolean admits(FileSelection selection, InputFile file) {
        return requireNonNull(locations.get(selection.number())).contains(file.location()) == selection.included();
    }
}
