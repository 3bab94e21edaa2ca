package dev.tarn.parser;

import java.util.List;
import java.util.Map;
import java.util.Optional;

public sealed interface Query
        permits Query.Variable,
                Query.Extract,
                Query.Select,
                Query.SetOperation,
                Query.Ordered,
                Query.Sample,
                Query.Stored,
                Query.External,
                Query.UserOperator {
    record Variable(Name name) implements Query {}

    /** A table or a view, or with arguments a call. */
    record Stored(ObjectName name, Optional<List<Argument>> arguments) implements Query {}

    /** A table of another database after LOCATION, or a query in its own SQL after EXECUTE. */
    record External(ObjectName source, boolean isQuery, Expression text) implements Query {}

    sealed interface Argument {}

    record Default() implements Argument {}

    /** A value, or the name of a rowset. */
    record Given(Expression value) implements Argument {}

    record Rows(Query query) implements Argument {}

    /**
     * PROCESS, REDUCE or COMBINE.
     *
     * @param inputs two for COMBINE
     * @param on the keys of REDUCE, or the condition of COMBINE
     * @param readOnly for each such column, or a star for all, the input's column that it passes on
     */
    record UserOperator(
            Name operator,
            List<Presorted> inputs,
            List<Expression> on,
            List<Declared> produced,
            Map<String, String> readOnly,
            Expression code)
            implements Query {}

    record Presorted(Source source, List<Order.Item> order) {}

    /** Columns as EXTRACT and PRODUCE list them. */
    sealed interface Declared {}

    /** {@code name.*}: those of a table type, or after PRODUCE those of an input. */
    record ColumnsOf(ObjectName name) implements Declared {}

    /** If it {@code infers} its columns, with a {@code *}, it need declare none and name no format. */
    record Extract(
            boolean infers, List<Declared> columns, List<Expression> paths, Optional<Expression> format, Span span)
            implements Query {}

    /** It has a type, or else is a fact about the file, such as {@code FILE.URI}. */
    record ColumnDefinition(Name name, Optional<TypeName> type, Optional<Name> fact) implements Declared {}

    record Select(
            boolean distinct,
            List<Item> items,
            Source from,
            Optional<Expression> where,
            List<Expression> groupBy,
            Optional<Expression> having,
            Span span)
            implements Query {}

    sealed interface Item {}

    record AllColumns(Optional<Name> source, Span span) implements Item {}

    record Value(Expression expression, Optional<Name> alias) implements Item {}

    /** The operator is UNION, INTERSECT or EXCEPT. */
    record SetOperation(Query left, Name operator, boolean outer, boolean all, Optional<ByName> byName, Query right)
            implements Query {}

    /** {@code listed} is what follows {@code ON}, if that is there. */
    record ByName(boolean hasOn, List<Name> listed, boolean star) {}

    record Ordered(Query query, Order order) implements Query {}

    /** The method is ANY, UNIFORM, UNIVERSE or DISTINCT. */
    record Sample(Source from, Name method, List<Expression> keys, List<Expression> amounts, Optional<Name> weight)
            implements Query {}
}
