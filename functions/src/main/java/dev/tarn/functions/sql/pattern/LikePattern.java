package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;

/**
 * A pattern of LIKE, as the runs between its percent signs. The first must start the text and the last must end it. Each other
 * is taken where it first fits, since that leaves the most for the rest, so nothing is ever retried.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;
    private static final int MISMATCH = -1;

    private final Run[] runs;

    /** Literal texts with one underscore between each two. */
    private static final class Run {
        private final Bytes[] literals;
        private final int characters;

        Run(List<Bytes> parts) {
            literals = parts.toArray(Bytes[]::new);
            characters = parts.stream()
                            .mapToInt(part -> Utf8.characters(part.array(), part.length()) + 1)
                            .sum()
                    - 1;
        }

        /** Where it ends if it starts there. */
        int matchAt(Bytes text, int start) {
            return Utf8.hasAt(text, start, literals[0]) ? matchRest(text, start) : MISMATCH;
        }

        private int matchRest(Bytes text, int start) {
            int at = start + literals[0].length();
            for (int index = 1; index < literals.length; index++) {
                if (at == text.length()) {
                    return MISMATCH;
                }
                at += Utf8.width(text.array()[at]);
                if (!Utf8.hasAt(text, at, literals[index])) {
                    return MISMATCH;
                }
                at += literals[index].length();
            }
            return at;
        }

        /** Where its first match ends. */
        int find(Bytes text, int from) {
            int start = Utf8.find(text, literals[0], from);
            while (start >= 0) {
                int end = matchRest(text, start);
                if (end != MISMATCH || start == text.length()) {
                    return end;
                }
                Footprint.ofThread().step();
                start = Utf8.find(text, literals[0], start + Utf8.width(text.array()[start]));
            }
            return MISMATCH;
        }

        boolean ends(Bytes text, int from) {
            int start = text.length();
            if (literals.length == 1) {
                start -= literals[0].length();
            } else {
                for (int left = characters; left > 0 && start > 0; left--) {
                    start = Utf8.previous(text.array(), start);
                }
            }
            return start >= from && matchAt(text, start) != MISMATCH;
        }
    }

    LikePattern(String pattern, int escape) {
        List<Run> found = new ArrayList<>();
        List<Bytes> literals = new ArrayList<>(List.of(new Bytes(0)));
        PrimitiveIterator.OfInt characters = pattern.codePoints().iterator();
        while (characters.hasNext()) {
            int next = characters.nextInt();
            if (next == escape) {
                if (!characters.hasNext()) {
                    throw SqlErrors.invalid(
                            "The pattern " + Excerpts.quote(pattern) + " ends with its escape character.",
                            "Write that character twice.");
                }
                Utf8.append(literals.get(literals.size() - 1), characters.nextInt());
            } else if (next == '%' || next == '_') {
                if (next == '%') {
                    found.add(new Run(literals));
                    literals.clear();
                }
                literals.add(new Bytes(0));
            } else {
                Utf8.append(literals.get(literals.size() - 1), next);
            }
        }
        found.add(new Run(literals));
        runs = found.toArray(Run[]::new);
    }

    boolean matches(Bytes text) {
        int at = runs[0].matchAt(text, 0);
        int last = runs.length - 1;
        if (last == 0) {
            return at == text.length();
        }
        for (int index = 1; index < last && at != MISMATCH; index++) {
            at = runs[index].find(text, at);
        }
        return at != MISMATCH && runs[last].ends(text, at);
    }
}
