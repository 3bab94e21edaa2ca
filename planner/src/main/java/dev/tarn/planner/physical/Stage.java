package dev.tarn.planner.physical;

import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;

/**
 * Operators that each of some vertices runs on a part of their input.
 *
 * @param site of what its sink belongs to, such as an OUTPUT or a join
 * @param inputs the stages whose rows it reads
 * @param awaits those that must end before it starts: its inputs, and any others whose sizes decide its shape
 * @param tableBytes what its broadcast tables take on each machine
 * @param notes for the user, if it runs
 */
public record Stage(
        int number,
        OperatorTree tree,
        Sink sink,
        Purpose purpose,
        Site site,
        SortedSet<Integer> inputs,
        SortedSet<Integer> awaits,
        long tableBytes,
        List<Problem> notes) {
    private static final Set<Class<?>> UNNAMED =
            Set.of(Plan.Filter.class, Plan.RuntimeFilter.class, Plan.Project.class, Plan.ShuffleRead.class);

    public sealed interface Purpose {}

    /** It keeps its rows for later stages. */
    public record Exchange() implements Purpose {}

    /** It keeps its rows in order, and needs no more vertices once the first ones have kept so many. */
    public record FirstRows(long count) implements Purpose {}

    /** It keeps a recursion's result. The two stages keep the rows of its seed and of its newest round. */
    public record Gather(int seed, int round) implements Purpose {}

    /** It only measures what a little of its input gives. */
    public record Sample() implements Purpose {}

    /** It finds where compressed files can be split. */
    public record Survey(List<VertexInput> splits) implements Purpose {}

    /** It gives the job's output with that index. With {@code oneVertex}, it reads a shuffle and nothing else. */
    public record Output(int index, boolean oneVertex) implements Purpose {}

    /**
     * What the vertices of one input of a union run, or without a union all vertices.
     *
     * @param operators for each operator of the plan's pipeline, its place among the stage's
     */
    public record Branch(Plan plan, OperatorTree.Source source, List<Integer> operators) {}

    Stage withTree(OperatorTree other) {
        return new Stage(number, other, sink, purpose, site, inputs, awaits, tableBytes, notes);
    }

    public boolean isSample() {
        return purpose instanceof Sample;
    }

    /** Such as {@code SV2_Extract_Join}. */
    public String name() {
        List<String> parts = new ArrayList<>();
        for (OperatorTree operator : tree.operators()) {
            boolean isUnion = operator instanceof OperatorTree.Union;
            if (isUnion || !UNNAMED.contains(operator.plan().getClass())) {
                parts.add(!isUnion && operator.plan() instanceof Plan.Join ? "Join" : operator.name());
            }
        }
        if (sink instanceof Sink.Output || parts.isEmpty()) {
            parts.add(sink instanceof Sink.Output ? "Output" : "Partition");
        }
        return "SV" + number + "_"
                + (isSample() ? "Sample" : parts.stream().distinct().collect(Collectors.joining("_")));
    }

    public List<Branch> branches() {
        // The operators come in postfix order, so each finds the branches of its inputs on top.
        Deque<List<Branch>> stack = new ArrayDeque<>();
        List<OperatorTree> operators = tree.operators();
        for (int place = 0; place < operators.size(); place++) {
            OperatorTree operator = operators.get(place);
            List<Branch> branches = new ArrayList<>();
            operator.inputs().forEach(unused -> branches.addAll(0, stack.pop()));
            if (operator instanceof OperatorTree.Source source) {
                branches.add(new Branch(source.plan(), source, new ArrayList<>(List.of(place))));
            } else if (operator instanceof OperatorTree.Step step) {
                for (Branch branch : branches) {
                    branch.operators().add(place);
                }
                branches.replaceAll(
                        below -> new Branch(step.plan().withInput(below.plan()), below.source(), below.operators()));
            }
            stack.push(branches);
        }
        return stack.pop();
    }
}
