package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Spans;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.standard.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/**
 * What a part of a statement can see.
 *
 * @param commonTables those of the WITH clauses around it, the innermost first
 * @param outer the scope of the query that it stands in
 */
record Context(
        QuerySetting setting,
        Statement statement,
        List<CommonTable> commonTables,
        @Nullable Scope outer) {
    Context within(Scope scope) {
        return new Context(setting, statement, commonTables, scope);
    }

    Context with(CommonTable table) {
        return new Context(
                setting,
                statement,
                Stream.concat(Stream.of(table), commonTables.stream()).toList(),
                outer);
    }

    Binder binder(ParseTree place) {
        return setting.binder().at(Sites.of(Spans.of(place)));
    }

    /** Blames the work's failure on the place. */
    <T> T at(ParseTree place, Function<Binder, T> work) {
        return Sites.blame(Spans.of(place), () -> work.apply(binder(place)));
    }

    /** The value, if it reads no column and is the same each time. */
    Optional<Expr.Constant> constantOf(Expr value, ParseTree place) {
        if (value instanceof Expr.Constant constant) {
            return Optional.of(constant);
        }
        boolean isFixed = value.inputs().isEmpty() && !value.applies(Expr.Apply::mayVary);
        return isFixed ? Optional.of(at(place, binder -> setting.constants().evaluate(value))) : Optional.empty();
    }

    static ScriptError error(ParseTree place, String problem, String fix) {
        return new ScriptError(Spans.of(place), problem, fix);
    }

    static ScriptError lacking(ParseTree place, String construct, String fix) {
        return error(place, "Tarn does not have " + construct + ".", fix);
    }
}
