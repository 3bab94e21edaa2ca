package dev.tarn.planner.sql.statement;

import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import java.util.List;
import java.util.Optional;

/** The name of a table, a view, a schema or a database, as the script gives it. */
record QualifiedName(List<String> parts, Span span) {
    static QualifiedName of(SqlParser.QualifiedNameContext syntax) {
        return new QualifiedName(SqlText.parts(syntax), Spans.of(syntax));
    }

    String last() {
        return parts.get(parts.size() - 1);
    }

    /** The parts before the last, if there are any. */
    Optional<QualifiedName> qualifier() {
        return parts.size() == 1
                ? Optional.empty()
                : Optional.of(new QualifiedName(parts.subList(0, parts.size() - 1), span));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
