package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.type.Limits;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression, with the text that it is searching. Places are byte offsets.
 *
 * <p>It backtracks, but keeps a bit for each fork at each place. What failed from there once would fail again, so no fork is tried
 * twice, and the time is linear in the text.
 */
final class RegexMatcher {
    private static final int FAILED = -1;
    private static final int ENTRY = 3;
    private static final int TRIES_BETWEEN_POLLS = 1 << 14;

    private final RegexProgram.Step[] steps;
    private final boolean[] firstBytes;
    private final int[] neededBytes;
    private final Bytes neededText;
    private final @Nullable CharacterSet leadingRun;
    private final int forks;
    private final boolean global;
    private final int[] slots;
    private final boolean anchored;
    private final RegexAutomaton anywhere;
    private final RegexAutomaton throughout;
    private Bytes text = new Bytes(0);
    private long[] tried = {};
    private int farthest;
    private int tries;

    /** Each entry is a step, the place to try it at, and the least such place; or else a slot's complement and its old value. */
    private int[] stack = new int[16 * ENTRY];

    private int depth;

    /** The options are DuckDB's letters. */
    private RegexMatcher(String pattern, String options) {
        String unknown = options.replaceAll("[cilmnpsg \t\n]", "");
        if (!unknown.isEmpty()) {
            throw SqlErrors.invalid(
                    "A regular expression has no option " + Excerpts.quote(unknown) + ".", "Use c, i, l, m, s or g.");
        }
        // Of two that contradict each other, the later counts.
        var parser = new RegexParser(
                pattern, (options.matches("(?s).*i[^c]*") ? "i" : "") + (options.matches("(?s).*s[^mnp]*") ? "s" : ""));
        var program =
                new RegexProgram(options.contains("l") ? parser.parseLiterally() : parser.parse(), parser::refusal);
        steps = program.steps();
        firstBytes = program.firstBytes();
        neededBytes = program.neededBytes();
        neededText = program.neededText();
        leadingRun = program.leadingRun();
        forks = program.forks();
        global = options.contains("g");
        slots = new int[2 * (parser.groups() + 1)];
        anchored = steps[0] instanceof RegexProgram.Check check && check.anchor() == RegexNode.Anchor.TEXT_START;
        anywhere = new RegexAutomaton(steps, anchored, false);
        throughout = new RegexAutomaton(steps, true, true);
    }

    /** The call's expression, which is compiled again only when the pattern or the options change. */
    static RegexMatcher over(Bytes text, Bytes pattern, Bytes options, CallSite site) {
        Bytes both = site.newResult().append(options).appendByte(0).append(pattern);
        RegexMatcher matcher = site.prepared(
                both, key -> new RegexMatcher(key.substring(key.indexOf(0) + 1), key.substring(0, key.indexOf(0))));
        matcher.text = text;
        long words = matcher.wordOf(text.length() + 1) + 1;
        if (words > matcher.tried.length) {
            expectWorkspace(words * Long.BYTES);
            matcher.tried = new long[(int) words];
        }
        return matcher;
    }

    private static void expectWorkspace(long bytes) {
        if (bytes > Limits.ROW_BYTES) {
            throw EvaluationException.uncatchable(
                    "The regular expression needs more than " + (Limits.ROW_BYTES >> 20)
                            + " MB to search so long a text.",
                    "Split the text, or use a simpler pattern.");
        }
        Footprint.expect(bytes);
    }

    boolean isGlobal() {
        return global;
    }

    int groupCount() {
        return slots.length / 2 - 1;
    }

    /** It leaves no groups to read, and neither does {@link #hasMatch}. */
    boolean matchesAll() {
        return decide(throughout, true);
    }

    boolean hasMatch() {
        // A search leaps to a text that the pattern starts with.
        return steps[0] instanceof RegexProgram.Text ? search(0, false) : hasNeededText(0) && decide(anywhere, false);
    }

    private boolean decide(RegexAutomaton automaton, boolean whole) {
        RegexAutomaton.Verdict verdict = automaton.test(text);
        return verdict == RegexAutomaton.Verdict.UNKNOWN ? search(0, whole) : verdict == RegexAutomaton.Verdict.MATCH;
    }

    /** It does not look where the search itself would find that out sooner. */
    private boolean hasNeededText(int from) {
        return anchored || steps[0] instanceof RegexProgram.Text || Utf8.find(text, neededText, from) >= 0;
    }

    boolean find(int from) {
        return from <= text.length() && hasNeededText(from) && search(from, false);
    }

    /** Finds the match after this one. That may be an empty one where this one ends, unless this one is empty. */
    boolean findNext() {
        return find(end(0) > start(0) ? end(0) : after(end(0)));
    }

    /** Negative if the group took no part in the match. */
    int start(int group) {
        return slots[2 * group];
    }

    int end(int group) {
        return slots[2 * group + 1];
    }

    Bytes appendGroup(int group, Bytes target) {
        return group > groupCount() || start(group) < 0
                ? target
                : target.append(text.array(), start(group), end(group) - start(group));
    }

    private boolean search(int from, boolean whole) {
        boolean hasOneStart = whole || anchored;
        Arrays.fill(slots, FAILED);
        farthest = from;
        try {
            int start = hasOneStart ? from : nextStart(from);
            while (start <= text.length() && !matchesAt(start, whole)) {
                start = hasOneStart ? Integer.MAX_VALUE : nextStart(afterFailureAt(start));
            }
            slots[0] = start;
            return start <= text.length();
        } finally {
            Arrays.fill(tried, (int) wordOf(from), (int) wordOf(farthest + 1) + 1, 0);
        }
    }

    private int nextStart(int from) {
        if (steps[0] instanceof RegexProgram.Text prefix) {
            int found = Utf8.find(text, prefix.bytes(), from);
            return found < 0 ? Integer.MAX_VALUE : found;
        }
        int at = from;
        while (at < text.length() && !firstBytes[text.array()[at] & 0xFF]) {
            at = after(at);
        }
        return at;
    }

    private int afterFailureAt(int start) {
        return leadingRun == null ? after(start) : after(leadingRun.endOfRun(text.array(), start, text.length()));
    }

    private int after(int at) {
        return at + (at < text.length() ? Utf8.width(text.array()[at]) : 1);
    }

    private boolean matchesAt(int start, boolean whole) {
        depth = 0;
        push(0, start, start);
        while (depth > 0) {
            if (++tries % TRIES_BETWEEN_POLLS == 0) {
                Cancellation.check();
            }
            depth -= ENTRY;
            int step = stack[depth];
            int at = stack[depth + 1];
            if (step < 0) {
                slots[~step] = at;
                continue;
            }
            int end = run(step, backOff(step, at, stack[depth + 2]));
            if (end != FAILED && (!whole || end == text.length())) {
                slots[1] = end;
                return true;
            }
        }
        return false;
    }

    /** Follows the preferred way, and leaves the others on the stack. Returns where it is accepted. */
    private int run(int firstStep, int from) {
        int at = from;
        int next = firstStep;
        while (at != FAILED) {
            RegexProgram.Step step = steps[next++];
            if (step instanceof RegexProgram.Text literal) {
                at = Utf8.hasAt(text, at, literal.bytes())
                        ? at + literal.bytes().length()
                        : FAILED;
            } else if (step instanceof RegexProgram.One one) {
                at = past(one.set(), at);
            } else if (step instanceof RegexProgram.Many many) {
                at = pastAll(many, next, at);
            } else if (step instanceof RegexProgram.Split split) {
                at = tryOnce(split.fork(), at) ? push(split.other(), at, at) : FAILED;
                next = split.preferred();
            } else if (step instanceof RegexProgram.Save save) {
                push(~save.slot(), slots[save.slot()], 0);
                slots[save.slot()] = at;
            } else if (step instanceof RegexProgram.Jump jump) {
                next = jump.target();
            } else if (step instanceof RegexProgram.Check check) {
                at = check.anchor().holds(text.array(), at, text.length()) ? at : FAILED;
            } else {
                break;
            }
        }
        return at;
    }

    private int past(CharacterSet set, int at) {
        int width = at < text.length() ? set.widthAt(text.array(), at) : 0;
        return width == 0 ? FAILED : at + width;
    }

    /** One entry stands for all the shorter runs. */
    private int pastAll(RegexProgram.Many many, int nextStep, int from) {
        int end = FAILED;
        for (int at = from; at != FAILED && tryOnce(many.fork(), at); at = past(many.set(), at)) {
            end = at;
        }
        return end == FAILED ? FAILED : backOff(nextStep, end, from);
    }

    /** Returns the last place in that range at which the step may succeed, and leaves the earlier ones on the stack. */
    private int backOff(int step, int last, int least) {
        byte[] bytes = text.array();
        int needed = neededBytes[step];
        int at = last;
        while (needed != RegexProgram.ANY_BYTE && at > least && bytes[at] != needed) {
            at--;
        }
        if (at > least) {
            push(step, Utf8.previous(bytes, at), least);
        }
        return at;
    }

    /** Whether the fork is new at this place. */
    private boolean tryOnce(int fork, int at) {
        int bit = at * forks + fork;
        long word = tried[bit >>> 6];
        tried[bit >>> 6] = word | 1L << bit;
        farthest = Math.max(farthest, at);
        return (word & 1L << bit) == 0;
    }

    private long wordOf(int at) {
        return (long) at * forks / Long.SIZE;
    }

    /** Returns the place. */
    private int push(int step, int at, int least) {
        if (depth == stack.length) {
            expectWorkspace(2L * Integer.BYTES * depth);
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth++] = step;
        stack[depth++] = at;
        stack[depth++] = least;
        return at;
    }
}
