package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.runtime.EvaluationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A regular expression as a list of steps. A counted repeat is written out, so that a step and a place are all of a search's state. */
final class RegexProgram {
    /** RE2's limit on the product of the counts of repeats inside each other. */
    private static final int MOST_REPEATS = 1000;

    private static final int MOST_STEPS = 100_000;
    private static final int BYTE_VALUES = 256;

    /** No byte has this value. */
    static final int ANY_BYTE = BYTE_VALUES;

    private final List<Step> steps = new ArrayList<>();
    private final Function<String, EvaluationException> refusal;
    private int forks;

    /** One that has a choice to make has a number among the forks. */
    sealed interface Step {}

    record Text(Bytes bytes) implements Step {}

    record One(CharacterSet set) implements Step {}

    /** As many as it can take, and then one fewer at a time. */
    record Many(CharacterSet set, int fork) implements Step {}

    record Split(int preferred, int other, int fork) implements Step {}

    record Jump(int target) implements Step {}

    /** Notes the place, in two slots for each group. */
    record Save(int slot) implements Step {}

    record Check(RegexNode.Anchor anchor) implements Step {}

    record Accept() implements Step {}

    RegexProgram(RegexNode whole, Function<String, EvaluationException> refusal) {
        this.refusal = refusal;
        write(whole, MOST_REPEATS);
        steps.add(new Accept());
    }

    Step[] steps() {
        return steps.toArray(Step[]::new);
    }

    int forks() {
        return forks;
    }

    /** Whether a match may start with each value of a byte. It can with any if it may be empty. */
    boolean[] firstBytes() {
        boolean[] first = new boolean[BYTE_VALUES];
        var seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(0));
        while (!open.isEmpty()) {
            int index = open.pop();
            if (!seen.get(index)) {
                seen.set(index);
                Step step = steps.get(index);
                open.addAll(reachedAtOnce(step, index));
                for (int value = 0; value < BYTE_VALUES; value++) {
                    first[value] |= mayTake(step, value);
                }
            }
        }
        return first;
    }

    /** For each step, the byte that the text must have there, or {@link #ANY_BYTE}. */
    int[] neededBytes() {
        int[] needed = new int[steps.size()];
        for (int index = steps.size() - 1; index >= 0; index--) {
            Step step = steps.get(index);
            needed[index] = step instanceof Text text
                    ? text.bytes().array()[0]
                    : step instanceof Save ? needed[index + 1] : ANY_BYTE;
        }
        return needed;
    }

    /** The longest text that every match has in it, which may be empty. */
    Bytes neededText() {
        var longest = new Bytes(0);
        for (int index = 0, skippedUpTo = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            if (step instanceof Text text
                    && index >= skippedUpTo
                    && text.bytes().length() > longest.length()) {
                longest = text.bytes();
            } else if (step instanceof Split || step instanceof Jump) {
                skippedUpTo = Math.max(skippedUpTo, Collections.max(reachedAtOnce(step, index)));
            }
        }
        return longest;
    }

    /** The set that every match starts with a run of, of any greater length too. If one place in a run starts no match, no later one does. */
    @Nullable
    CharacterSet leadingRun() {
        Set<CharacterSet> sets = new HashSet<>();
        for (Step step : steps) {
            if (step instanceof One one) {
                sets.add(one.set());
            } else if (step instanceof Many many) {
                sets.add(many.set());
                return sets.size() == 1 ? many.set() : null;
            } else if (!(step instanceof Save)) {
                break;
            }
        }
        return null;
    }

    /** The steps that may come next with no character taken. */
    static List<Integer> reachedAtOnce(Step step, int index) {
        if (step instanceof Split split) {
            return List.of(split.preferred(), split.other());
        }
        if (step instanceof Jump jump) {
            return List.of(jump.target());
        }
        return step instanceof Many || step instanceof Save || step instanceof Check ? List.of(index + 1) : List.of();
    }

    private static boolean mayTake(Step step, int lead) {
        return step instanceof Accept
                || (step instanceof Text text && text.bytes().array()[0] == (byte) lead)
                || (step instanceof One one && one.set().mayStartWith(lead))
                || (step instanceof Many many && many.set().mayStartWith(lead));
    }

    private void write(RegexNode node, int repeatsLeft) {
        if (node instanceof RegexNode.Literal literal) {
            add(new Text(Utf8.append(new Bytes(0), literal.character())));
        } else if (node instanceof RegexNode.OneOf oneOf) {
            add(new One(oneOf.set()));
        } else if (node instanceof RegexNode.Anchor anchor) {
            add(new Check(anchor));
        } else if (node instanceof RegexNode.Group group) {
            add(new Save(2 * group.number()));
            write(group.body(), repeatsLeft);
            add(new Save(2 * group.number() + 1));
        } else if (node instanceof RegexNode.Sequence sequence) {
            writeSequence(sequence.parts(), repeatsLeft);
        } else if (node instanceof RegexNode.Choice choice) {
            writeChoice(choice.options(), repeatsLeft);
        } else {
            writeRepeat((RegexNode.Repeat) node, repeatsLeft);
        }
    }

    /** A run of literals is one step. */
    private void writeSequence(List<RegexNode> parts, int repeatsLeft) {
        Bytes run = null;
        for (RegexNode part : parts) {
            if (run != null && part instanceof RegexNode.Literal literal) {
                Utf8.append(run, literal.character());
            } else {
                write(part, repeatsLeft);
                run = part instanceof RegexNode.Literal ? ((Text) steps.get(steps.size() - 1)).bytes() : null;
            }
        }
    }

    private void writeChoice(List<RegexNode> options, int repeatsLeft) {
        List<Integer> exits = new ArrayList<>();
        for (RegexNode option : options.subList(0, options.size() - 1)) {
            int split = reserve();
            write(option, repeatsLeft);
            exits.add(reserve());
            steps.set(split, split(split + 1, steps.size(), true));
        }
        write(options.get(options.size() - 1), repeatsLeft);
        exits.forEach(exit -> steps.set(exit, new Jump(steps.size())));
    }

    /** As in RE2, {@code x*} is {@code (x+)?} if x may be empty, so that it is still taken once. */
    private void writeRepeat(RegexNode.Repeat repeat, int repeatsLeft) {
        int left = repeatsLeft / Math.max(1, Math.max(repeat.least(), repeat.most()));
        if (left == 0) {
            throw refusal.apply("it repeats more than " + MOST_REPEATS + " times");
        }
        boolean endless = repeat.most() == RegexNode.UNBOUNDED;
        CharacterSet run =
                endless && repeat.greedy() && repeat.body() instanceof RegexNode.OneOf oneOf ? oneOf.set() : null;
        int copies = !endless ? repeat.most() : run == null ? Math.max(1, repeat.least()) : repeat.least();
        List<Integer> skips = new ArrayList<>();
        int lastCopy = 0;
        for (int copy = 0; copy < copies; copy++) {
            if (copy >= repeat.least()) {
                skips.add(reserve());
            }
            lastCopy = steps.size();
            write(repeat.body(), left);
        }
        if (run != null) {
            add(new Many(run, forks++));
        } else if (endless) {
            add(
                    repeat.least() == 0 && !repeat.body().mayBeEmpty()
                            ? new Jump(skips.get(0))
                            : split(lastCopy, steps.size() + 1, repeat.greedy()));
        }
        skips.forEach(skip -> steps.set(skip, split(skip + 1, steps.size(), repeat.greedy())));
    }

    private Step split(int more, int done, boolean greedy) {
        return greedy ? new Split(more, done, forks++) : new Split(done, more, forks++);
    }

    /** The place for a step whose target is not yet known. */
    private int reserve() {
        add(new Accept());
        return steps.size() - 1;
    }

    private void add(Step step) {
        if (steps.size() == MOST_STEPS) {
            throw refusal.apply("it is too large");
        }
        steps.add(step);
    }
}
