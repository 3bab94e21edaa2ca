package dev.tarn.core.file;

import dev.tarn.core.error.Excerpts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A header's name that belongs to another column than the one which takes its field by position. Places count from 0. */
public record MisplacedName(String name, int inHeader, int amongColumns) {
    public static final String FIX =
            "List the columns in the header's order. To go by position whatever the header says, give header = false and skip = 1.";

    private static final Pattern WORD_BREAK = Pattern.compile("[ _-]");

    public static Optional<MisplacedName> firstIn(List<String> header, List<String> columns) {
        for (int field = 0; field < header.size(); field++) {
            String name = header.get(field);
            int column = IntStream.range(0, columns.size())
                    .filter(place -> areAlike(columns.get(place), name))
                    .findFirst()
                    .orElse(-1);
            if (column >= 0 && !(column < header.size() && areAlike(header.get(column), name))) {
                return Optional.of(new MisplacedName(name, field, column));
            }
        }
        return Optional.empty();
    }

    /** A table's {@code first_name} is a header's {@code First Name}. */
    private static boolean areAlike(String one, String other) {
        return WORD_BREAK
                .matcher(one)
                .replaceAll("")
                .equalsIgnoreCase(WORD_BREAK.matcher(other).replaceAll(""));
    }

    public String message() {
        return "The header has " + Excerpts.quote(name) + " as field " + (inHeader + 1) + ", but it is column "
                + (amongColumns + 1) + " of those given. They go by position, so values would change places.";
    }
}
