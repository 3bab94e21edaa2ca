package dev.tarn.functions.sql;

import dev.tarn.functions.sql.aggregate.Choices;
import dev.tarn.functions.sql.aggregate.Collecting;
import dev.tarn.functions.sql.aggregate.Entries;
import dev.tarn.functions.sql.aggregate.Frequencies;
import dev.tarn.functions.sql.aggregate.Quantiles;
import dev.tarn.functions.sql.aggregate.Statistics;
import dev.tarn.functions.sql.aggregate.Totals;
import dev.tarn.functions.sql.aggregate.WindowFunctions;
import java.util.List;

final class AggregateFunctions {
    static final List<Class<?>> CLASSES = List.of(
            Totals.class,
            Choices.class,
            Collecting.class,
            Quantiles.class,
            Statistics.class,
            Frequencies.class,
            Entries.class,
            WindowFunctions.class);

    private AggregateFunctions() {}
}
