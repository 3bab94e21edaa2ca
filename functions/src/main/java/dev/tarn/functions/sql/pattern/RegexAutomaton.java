package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Says whether ASCII text has a match, with one look-up for each byte. It is a deterministic automaton whose states are made as
 * the texts reach them. A state is all the places in the program that a search could have come to.
 */
final class RegexAutomaton {
    enum Verdict {
        MATCH,
        NO_MATCH,
        UNKNOWN
    }

    private static final int ASCII = 0x80;

    /** What stands for a byte before the text and after it. */
    private static final int EDGE = ASCII;

    private static final int ROW = ASCII + 1;
    private static final int MOST_STATES = 512;
    private static final int MOST_STEPS = 1024;
    private static final int NOT_MADE = 0;
    private static final List<Verdict> VERDICTS = List.of(Verdict.values());

    /** A step, and how many of its bytes have been seen if it is a text. */
    private record Place(int step, int offset) {}

    /** Of the byte before it, it keeps only as much as an anchor can tell. */
    private record State(Set<Place> places, int previous) {}

    private final RegexProgram.Step[] steps;
    private final boolean anchored;
    private final boolean whole;
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();

    /** By a state's row and a byte: the next state's row, or the complement of a verdict. No byte leads back to the first state. */
    private int[] transitions = {};

    RegexAutomaton(RegexProgram.Step[] steps, boolean anchored, boolean whole) {
        this.steps = steps;
        this.anchored = anchored;
        this.whole = whole;
        rowOf(new State(Set.of(new Place(0, 0)), EDGE));
    }

    Verdict test(Bytes text) {
        byte[] bytes = text.array();
        int row = 0;
        for (int at = 0, end = text.length(); at < end && row >= 0; at++) {
            row = bytes[at] < 0 ? ending(Verdict.UNKNOWN) : next(row, bytes[at]);
        }
        return VERDICTS.get(~(row < 0 ? row : next(row, EDGE)));
    }

    private static int ending(Verdict verdict) {
        return ~VERDICTS.indexOf(verdict);
    }

    private int next(int row, int character) {
        int next = transitions[row + character];
        if (next == NOT_MADE) {
            next = steps.length > MOST_STEPS ? ending(Verdict.UNKNOWN) : follow(states.get(row / ROW), character);
            transitions[row + character] = next;
        }
        return next;
    }

    private int follow(State state, int character) {
        Set<Place> after = new HashSet<>();
        for (Place place : reached(state, character)) {
            RegexProgram.Step step = steps[place.step()];
            if (step instanceof RegexProgram.Accept && (!whole || character == EDGE)) {
                return ending(Verdict.MATCH);
            }
            if (character != EDGE) {
                past(place, character).ifPresent(after::add);
            }
        }
        if (character == EDGE || (anchored && after.isEmpty())) {
            return ending(Verdict.NO_MATCH);
        }
        if (!anchored) {
            after.add(new Place(0, 0));
        }
        return rowOf(new State(after, character == '\n' ? '\n' : CharacterSet.isOfWord(character) ? 'a' : ' '));
    }

    /** The state's places, and all that follow from them before that character is taken. */
    private Set<Place> reached(State state, int character) {
        Set<Place> all = new HashSet<>();
        Deque<Place> open = new ArrayDeque<>(state.places());
        while (!open.isEmpty()) {
            Place place = open.pop();
            RegexProgram.Step step = steps[place.step()];
            if (all.add(place)
                    && !(step instanceof RegexProgram.Check check
                            && !holds(check.anchor(), state.previous(), character))) {
                RegexProgram.reachedAtOnce(step, place.step()).forEach(next -> open.push(new Place(next, 0)));
            }
        }
        return all;
    }

    private static boolean holds(RegexNode.Anchor anchor, int previous, int character) {
        byte[] around =
                previous == EDGE ? new byte[] {(byte) character} : new byte[] {(byte) previous, (byte) character};
        return anchor.holds(around, around.length - 1, character == EDGE ? around.length - 1 : around.length);
    }

    private Optional<Place> past(Place place, int character) {
        RegexProgram.Step step = steps[place.step()];
        var following = new Place(place.step() + 1, 0);
        if (step instanceof RegexProgram.Text text && text.bytes().array()[place.offset()] == character) {
            return Optional.of(
                    place.offset() + 1 == text.bytes().length()
                            ? following
                            : new Place(place.step(), place.offset() + 1));
        }
        if (step instanceof RegexProgram.One one && one.set().mayStartWith(character)) {
            return Optional.of(following);
        }
        return step instanceof RegexProgram.Many many && many.set().mayStartWith(character)
                ? Optional.of(place)
                : Optional.empty();
    }

    private int rowOf(State state) {
        if (!rows.containsKey(state) && states.size() < MOST_STATES) {
            rows.put(state, states.size() * ROW);
            states.add(state);
            transitions = Capacities.atLeast(transitions, states.size() * ROW);
        }
        return rows.getOrDefault(state, ending(Verdict.UNKNOWN));
    }
}
