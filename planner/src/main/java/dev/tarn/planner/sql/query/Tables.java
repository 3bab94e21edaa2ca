package dev.tarn.planner.sql.query;

import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.grammar.SqlParser;
import java.util.List;

/** What a FROM can name. Each call gives a plan of its own, whose columns have SQL's types, or throws a {@link ScriptError}. */
public interface Tables {
    /** A table or a view. As {@code "a.csv"} it may also be a path. */
    Relation named(List<String> name, Span span);

    Relation files(String path, Span span);

    /** The rows of a DESCRIBE or a SUMMARIZE. */
    Relation described(SqlParser.DescriptionContext description);

    /** Such as {@code read_csv}. The name is in lower case, and each argument's value is a constant. */
    Relation function(String name, List<Argument> arguments, Span span);
}
