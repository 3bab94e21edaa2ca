package dev.tarn.core.format;

import dev.tarn.core.error.Wording;
import dev.tarn.core.type.Field;
import java.util.List;

/**
 * Something that an inference left out, or could have read in another way. A statement that knows more about its topic may settle it.
 *
 * @param columns those whose types are in doubt
 */
public record InferenceWarning(String message, Wording fix, Topic topic, List<String> columns) {
    public enum Topic {
        /** A line that is taken for the header could be a row. */
        ROW_AS_HEADER,
        /** A last row could be a total. Either reading may give a wrong result, so a job takes neither. */
        ROW_OR_TOTAL,
        TYPES,
        OTHER
    }

    public InferenceWarning {
        columns = List.copyOf(columns);
    }

    public static InferenceWarning of(String message, Wording fix) {
        return new InferenceWarning(message, fix, Topic.OTHER, List.of());
    }

    public static InferenceWarning of(String message, String fix) {
        return of(message, Wording.of(fix));
    }

    public InferenceWarning about(Topic other) {
        return new InferenceWarning(message, fix, other, columns);
    }

    public InferenceWarning aboutTypesOf(List<String> names) {
        return new InferenceWarning(message, fix, Topic.TYPES, names);
    }

    /** Whether giving these columns their types leaves no doubt. */
    public boolean isSettledBy(List<Field> typed) {
        return topic == Topic.TYPES && typed.stream().map(Field::name).toList().containsAll(columns);
    }
}
