package dev.tarn.parser;

import java.util.List;
import java.util.Optional;

/** What is stored as its text, and bound anew wherever it is used. */
public sealed interface Definition {
    record View(Query query) implements Definition {}

    record TableType(List<Source.Column> columns) implements Definition {}

    /** A function, which has results, or a procedure or a package. */
    record Routine(List<Parameter> parameters, List<Result> results, List<Statement> body) implements Definition {}

    /** A type's name may turn out to be that of a table type. */
    record Parameter(
            Name variable, Optional<TypeName> type, Optional<TableType> rows, Optional<Expression> byDefault) {}

    record Result(Name variable, Optional<ObjectName> typeName, Optional<TableType> rows) {}
}
