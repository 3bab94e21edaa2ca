package dev.tarn.executor.text;

import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.plan.Type;
import java.util.List;
import java.util.regex.Pattern;

/** Chooses the type that holds a column's values and loses nothing of them. */
public final class TypeGuess {
    /** A leading zero or plus makes digits a code, such as a postcode or a telephone number. */
    private static final String WHOLE = "-?(0|[1-9]\\d*)";

    private static final List<Candidate> CANDIDATES = List.of(
            new Candidate(Kind.BOOL, "\\p{L}+"),
            new Candidate(Kind.INT, WHOLE),
            new Candidate(Kind.LONG, WHOLE),
            new Candidate(Kind.DECIMAL, "(?=.{1,28}$)" + WHOLE + "(\\.\\d+)?"),
            new Candidate(Kind.DOUBLE, "(?!-?\\d{16})" + WHOLE + "(\\.\\d+)?([eE][-+]?\\d+)?"),
            new Candidate(Kind.DATE_TIME, ".*\\d{4}.*"),
            new Candidate(Kind.GUID, ".*-.*"));

    private TypeGuess() {}

    private record Candidate(Kind kind, Pattern shape) {
        Candidate(Kind kind, String shape) {
            this(kind, Pattern.compile(shape));
        }

        boolean holds(String value) {
            return shape.matcher(value).matches() && FieldReader.converts(value, Type.of(kind));
        }
    }

    /** Unless the values are {@code all} that there are, the type leaves room for larger ones and for nulls. */
    public static Type of(List<String> values, boolean all) {
        List<String> present =
                values.stream().filter(value -> !value.isEmpty()).distinct().toList();
        return CANDIDATES.stream()
                .filter(candidate -> !present.isEmpty()
                        && (all || candidate.kind() != Kind.INT)
                        && present.stream().allMatch(candidate::holds))
                .findFirst()
                .map(candidate -> Type.of(candidate.kind()).withNullable(!all || values.contains("")))
                .orElse(Type.STRING);
    }
}
