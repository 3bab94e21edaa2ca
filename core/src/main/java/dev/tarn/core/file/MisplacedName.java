package dev.tarn.core.file;

import dev.tarn.core.error.Excerpts;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A header's name that belongs to another column than the one which takes its field by position. Places count from 0. */
public record MisplacedName(String name, int inHeader, int amongColumns) {
    public static final String FIX =
            "List the columns in the header's order. To go by position whatever the header says, give header = false and skip = 1.";

    public static Optional<MisplacedName> firstIn(List<String> header, List<String> columns) {
        for (int field = 0; field < header.size(); field++) {
            String name = header.get(field);
            int column = IntStream.range(0, columns.size())
                    .filter(place -> columns.get(place).equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(-1);
            if (column >= 0 && !(column < header.size() && header.get(column).equalsIgnoreCase(name))) {
                return Optional.of(new MisplacedName(name, field, column));
            }
        }
        return Optional.empty();
    }

    public String message() {
        return "The header has " + Excerpts.quote(name) + " as field " + (inHeader + 1) + ", but it is column "
                + (amongColumns + 1) + " of those given. They go by position, so values would change places.";
    }
}
