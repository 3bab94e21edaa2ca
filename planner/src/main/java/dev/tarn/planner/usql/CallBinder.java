package dev.tarn.planner.usql;

import dev.tarn.core.type.Type;
import dev.tarn.parser.Definition;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ObjectName;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Source;
import dev.tarn.parser.Span;
import dev.tarn.parser.TypeName;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.SqlView;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Callee;
import dev.tarn.planner.usql.scope.CatalogViews;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Inlines the body of a view, a function, a procedure or a package where a script uses it. */
record CallBinder(Bindings caller, Query.Stored call) {
    /** A table, a view, or a function's first result. */
    Rowset rowset() {
        if (call.arguments().isPresent()) {
            return results().get(0);
        }
        Optional<Rowset> catalogView = CatalogViews.find(call.name(), caller);
        if (catalogView.isPresent()) {
            return catalogView.orElseThrow();
        }
        CatalogKey key = caller.namespace().existing(call.name(), ObjectKind.TABLE, ObjectKind.VIEW);
        if (key.kind() == ObjectKind.TABLE) {
            return caller.rowsOf(Table.of(key, caller.catalog()), span());
        }
        if (caller.catalog().definitionOf(key).flatMap(SqlView::parse).isPresent()) {
            throw new ScriptError(
                    span(),
                    "The view " + key + " is written in SQL, so U-SQL cannot read it.",
                    "In SQL, store its rows with CREATE TABLE … AS FROM " + key.name() + ".");
        }
        return view(Callee.stored(key, caller), caller, span());
    }

    static Rowset view(Callee view, Bindings caller, Span span) {
        Bindings body = caller.enter(view, span);
        return new QueryBinder(body).bind(((Definition.View) view.definition()).query());
    }

    private Span span() {
        return call.name().span();
    }

    List<Rowset> results() {
        Callee function = Callee.of(call.name(), ObjectKind.FUNCTION, caller);
        Bindings body = run(function);
        return ((Definition.Routine) function.definition())
                .results().stream()
                        .map(result -> {
                            Rowset rows = body.rowset(result.variable());
                            return result.rows()
                                    .map(Definition.TableType::columns)
                                    .or(() -> result.typeName()
                                            .map(type -> Callee.of(type, ObjectKind.TYPE, body)
                                                    .columns()))
                                    .map(columns -> rows.matchedTo(
                                            body.fieldsOf(columns),
                                            result.variable().span()))
                                    .orElse(rows);
                        })
                        .toList();
    }

    /** Returns what the body has bound by its end. */
    Bindings run(Callee callee) {
        var routine = (Definition.Routine) callee.definition();
        List<Query.Argument> arguments = call.arguments().orElse(List.of());
        if (arguments.size() > routine.parameters().size()) {
            throw new ScriptError(
                    span(),
                    callee.name() + " takes " + routine.parameters().size() + " arguments, not " + arguments.size()
                            + ".",
                    "Its parameters are: "
                            + routine.parameters().stream()
                                    .map(parameter -> parameter.variable().text())
                                    .collect(Collectors.joining(", ", "(", ")"))
                            + ".");
        }
        Bindings body = caller.enter(callee, span());
        for (int index = 0; index < routine.parameters().size(); index++) {
            pass(
                    routine.parameters().get(index),
                    index < arguments.size() ? arguments.get(index) : new Query.Default(),
                    body);
        }
        ScriptBinder.bindBody(routine.body(), body);
        return body;
    }

    private void pass(Definition.Parameter parameter, Query.Argument argument, Bindings body) {
        Name variable = parameter.variable();
        Optional<List<Source.Column>> columns = parameter
                .rows()
                .map(Definition.TableType::columns)
                .or(() -> parameter.type().flatMap(type -> tableTypeNamed(type, body)));
        if (columns.isPresent()) {
            body.assign(
                    variable,
                    Optional.of(rowsOf(argument, variable).matchedTo(body.fieldsOf(columns.orElseThrow()), span())));
            return;
        }
        Type type = body.types().resolve(parameter.type().orElseThrow());
        if (argument instanceof Query.Given given) {
            body.declare(variable, Optional.of(caller.valueOf(given.value(), Optional.of(type))));
        } else {
            Expression byDefault = parameter
                    .byDefault()
                    .filter(unused -> argument instanceof Query.Default)
                    .orElseThrow(() -> needs(variable, "a value of type " + type));
            body.declare(variable, Optional.of(body.valueOf(byDefault, Optional.of(type))));
        }
    }

    private static Optional<List<Source.Column>> tableTypeNamed(TypeName type, Bindings body) {
        var name = ObjectName.of(type.name(), type.span());
        return body.types().knows(type)
                ? Optional.empty()
                : Optional.of(Callee.of(name, ObjectKind.TYPE, body).columns());
    }

    private Rowset rowsOf(Query.Argument argument, Name parameter) {
        var queries = new QueryBinder(caller);
        if (argument instanceof Query.Rows rows) {
            return queries.bind(rows.query());
        }
        String name = argument instanceof Query.Given given ? ExpressionBinder.dottedName(given.value()) : "?";
        if (name.startsWith("?")) {
            throw needs(parameter, "a rowset");
        }
        Span place = ((Query.Given) argument).value().span();
        return queries.bind(
                name.startsWith("@")
                        ? new Query.Variable(new Name(name, place))
                        : new Query.Stored(ObjectName.of(name, place), Optional.empty()));
    }

    private ScriptError needs(Name parameter, String what) {
        return new ScriptError(
                span(), call.name() + " needs " + what + " for " + parameter.text() + ".", "Give it one.");
    }
}
