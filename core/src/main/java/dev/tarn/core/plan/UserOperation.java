package dev.tarn.core.plan;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An operator whose work a script's own class does.
 *
 * @param instance makes the object. For EVALUATE, it is a tuple of foreign expressions over columns and constants.
 * @param keyCount how many leading columns tell groups apart. For COMBINE, the next is true in the right side's rows.
 * @param sides the columns that the code sees: one side, or for COMBINE two
 * @param methods an aggregate's {@code add} and {@code result}
 * @param readOnly for each produced column that has an input's values, that input's name
 */
public record UserOperation(
        Role role,
        Expr instance,
        int keyCount,
        List<Side> sides,
        List<Field> produced,
        List<Detail.UserMember> methods,
        Map<String, String> readOnly) {
    public enum Role {
        PROCESS,
        EVALUATE,
        CROSS_APPLY,
        OUTER_APPLY,
        REDUCE,
        COMBINE,
        AGGREGATE;

        public boolean takesGroups() {
            return compareTo(REDUCE) >= 0;
        }

        /** Whether each row that it gives starts with its input row. */
        public boolean keepsInput() {
            return this == EVALUATE || this == CROSS_APPLY || this == OUTER_APPLY;
        }
    }

    /** Neighbouring columns of the input. */
    public record Side(int firstColumn, List<String> names) {}

    public List<Type> schemaOver(List<Type> input) {
        return Stream.concat(
                        role.keepsInput() ? input.stream() : Stream.empty(),
                        produced.stream()
                                .map(field ->
                                        role == Role.OUTER_APPLY ? field.type().orNull() : field.type()))
                .toList();
    }
}
