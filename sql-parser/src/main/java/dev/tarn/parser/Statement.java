package dev.tarn.parser;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

public sealed interface Statement
        permits Statement.Declare,
                Statement.Assign,
                Statement.Output,
                Statement.If,
                Statement.Raise,
                Statement.Assert,
                Statement.Setting,
                Statement.Using,
                Statement.Reference,
                Statement.Deploy,
                CatalogStatement,
                Unsupported {
    record Declare(Name variable, Mode mode, Optional<TypeName> type, Expression value) implements Statement {}

    enum Mode {
        PLAIN,
        CONST,
        EXTERNAL
    }

    record Assign(Name variable, Query query) implements Statement {}

    record Output(
            Query rows, Expression path, Optional<Order> order, Expression format, Optional<Span> expiration, Span span)
            implements Statement {}

    record If(List<Branch> branches, List<Statement> otherwise) implements Statement {}

    record Branch(Expression condition, List<Statement> body) {}

    record Raise(boolean isError, Expression message, Span span) implements Statement {}

    /** Without rows, the condition is tested once. */
    record Assert(Expression condition, Optional<Query> rows, Optional<Expression> message) implements Statement {}

    record Setting(Name variable, Expression value) implements Statement {}

    /** A namespace, or a reference to a system assembly, has no alias. */
    record Using(Optional<Name> alias, String target) implements Statement {}

    record Reference(ObjectName assembly) implements Statement {}

    record Deploy(List<Expression> resources) implements Statement {}

    /** The statements, with those of every branch in place of each IF. */
    static Stream<Statement> flatten(List<Statement> statements) {
        return statements.stream()
                .flatMap(statement -> statement instanceof If choice
                        ? Stream.concat(
                                choice.branches().stream().flatMap(branch -> flatten(branch.body())),
                                flatten(choice.otherwise()))
                        : Stream.of(statement));
    }
}
