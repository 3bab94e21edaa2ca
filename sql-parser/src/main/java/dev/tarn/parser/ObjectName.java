package dev.tarn.parser;

import java.util.List;

/** Such as {@code db.schema.table}. A part that is left out, as in {@code db..table}, is empty. */
public record ObjectName(List<String> parts, Span span) {
    public static ObjectName of(String dotted, Span span) {
        return new ObjectName(List.of(dotted.split("\\.", -1)), span);
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** Whether it is a variable, which names an object that the script declares for itself. */
    public boolean isLocal() {
        return parts.size() == 1 && last().startsWith("@");
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
