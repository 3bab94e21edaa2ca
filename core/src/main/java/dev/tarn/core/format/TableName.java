package dev.tarn.core.format;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Such as {@code dbo.[Order Details]}. It is taken apart and quoted again, so that it can never be more than a name. */
public record TableName(List<Step> steps) {
    private static final String STEP = "\\[(?:[^]]|]])++]|\"(?:[^\"]|\"\")++\"|[^.\\[\\]\"]++";

    /** One with no quotes or brackets means what it would in the database's own SQL. */
    public record Step(String text, boolean quoted) {}

    public static TableName parse(String text) {
        if (!text.matches("(?:" + STEP + ")(?:\\.(?:" + STEP + "))*")) {
            throw JobFailure.user(
                    Excerpts.quote(text) + " is not the name of a table.",
                    "Write it like sales.orders or dbo.[Order Details].");
        }
        return new TableName(Pattern.compile(STEP)
                .matcher(text)
                .results()
                .map(step -> stepOf(step.group()))
                .toList());
    }

    private static Step stepOf(String spelled) {
        if (!spelled.startsWith("[") && !spelled.startsWith("\"")) {
            return new Step(spelled, false);
        }
        String closing = spelled.substring(spelled.length() - 1);
        return new Step(spelled.substring(1, spelled.length() - 1).replace(closing + closing, closing), true);
    }

    /** For names whose case does not matter. Only those that no database takes without quotes keep theirs. */
    public static TableName of(List<String> names) {
        return new TableName(names.stream()
                .map(name -> new Step(name, !name.matches("\\w+")))
                .toList());
    }

    public static TableName exactly(List<String> names) {
        return new TableName(names.stream().map(name -> new Step(name, true)).toList());
    }

    public List<String> names() {
        return steps.stream().map(Step::text).toList();
    }

    /** The reverse of {@link #parse}. */
    @Override
    public String toString() {
        return steps.stream()
                .map(step -> step.quoted() ? '"' + step.text().replace("\"", "\"\"") + '"' : step.text())
                .collect(Collectors.joining("."));
    }
}
