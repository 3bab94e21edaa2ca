package dev.tarn.engine.sql.function;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A call to try on all combinations of its arguments.
 *
 * @param sql what DuckDB is asked, with $1, $2 and so on for the arguments
 */
record Call(String sql, List<Domain> arguments, BiFunction<Binder, List<Argument>, Expr> bind) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d)");

    static Call of(String name, String sql, List<Domain> arguments) {
        return new Call(sql, arguments, (binder, values) -> binder.call(name, values));
    }

    /** One call for each combination of the constant arguments, which then have one value each. */
    Stream<Call> withConstantsFixed() {
        for (int index = 0; index < arguments.size(); index++) {
            Domain domain = arguments.get(index);
            if (domain.isConstant() && domain.texts().size() > 1) {
                int place = index;
                return domain.texts().stream().flatMap(text -> {
                    List<Domain> fixed = new ArrayList<>(arguments);
                    fixed.set(place, new Domain(domain.type(), Collections.singletonList(text), true));
                    return new Call(sql, fixed, bind).withConstantsFixed();
                });
            }
        }
        return Stream.of(this);
    }

    String sql(IntFunction<String> argument) {
        return PLACEHOLDER
                .matcher(sql)
                .replaceAll(match -> Matcher.quoteReplacement(argument.apply(Integer.parseInt(match.group(1)) - 1)));
    }
}
