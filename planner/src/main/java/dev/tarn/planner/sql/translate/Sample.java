package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.SampleContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.standard.Block;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** TABLESAMPLE and USING SAMPLE. Each row has the same chance, whichever method is named. */
record Sample(Context context, SampleContext syntax) {
    private static final Set<String> BY_CHANCE = Set.of("bernoulli", "system");

    Source of(Source rows) {
        if (syntax.seed != null) {
            throw Context.lacking(
                    syntax, "samples with a seed", "For the same rows each time, keep those with hash(id) % 100 < 10.");
        }
        String method = syntax.method == null ? "" : SqlText.name(syntax.method).toLowerCase(Locale.ROOT);
        if (!method.isEmpty() && !method.equals("reservoir") && !BY_CHANCE.contains(method)) {
            throw Context.error(
                    syntax, "There is no method of sampling '" + method + "'.", "Use bernoulli, system or reservoir.");
        }
        // Athena's BERNOULLI (10) is in percent.
        boolean isShare = syntax.sampleSize().percent != null
                || (BY_CHANCE.contains(method) && syntax.sampleSize().ROWS() == null);
        if (isShare && method.equals("reservoir")) {
            throw Context.lacking(
                    syntax, "a reservoir sample in percent", "Give it a number of rows, or use bernoulli.");
        }
        var size = new BigDecimal(syntax.sampleSize().getStart().getText().replace("_", ""));
        return new Source(
                isShare ? share(rows.block(), size.doubleValue()) : some(rows.block(), size),
                rows.entries(),
                List.of());
    }

    private Block share(Block rows, double percent) {
        if (percent > 100) {
            throw Context.error(
                    syntax, "A sample cannot have more than 100 percent.", "For a number of rows, write ROWS.");
        }
        Binder binder = context.binder(syntax);
        return rows.filter(binder.call("<", binder.call("random"), Expr.Constant.of(percent / 100)));
    }

    private Block some(Block rows, BigDecimal count) {
        Expr.Input lot = context.statement().newColumn(Type.DOUBLE);
        return rows.compute(Map.of(lot, context.binder(syntax).call("random")))
                .limit(List.of(new SortItem(lot, false, false)), 0, OptionalLong.of(Math.round(count.doubleValue())));
    }
}
