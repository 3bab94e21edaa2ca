package dev.tarn.functions.sql;

import dev.tarn.core.function.FunctionProvider;
import dev.tarn.functions.sql.aggregate.Choices;
import dev.tarn.functions.sql.aggregate.Collecting;
import dev.tarn.functions.sql.aggregate.Entries;
import dev.tarn.functions.sql.aggregate.Frequencies;
import dev.tarn.functions.sql.aggregate.Quantiles;
import dev.tarn.functions.sql.aggregate.Statistics;
import dev.tarn.functions.sql.aggregate.Totals;
import dev.tarn.functions.sql.aggregate.WindowFunctions;
import dev.tarn.functions.sql.bind.CastKernels;
import dev.tarn.functions.sql.blob.BlobEncodings;
import dev.tarn.functions.sql.blob.Digests;
import dev.tarn.functions.sql.blob.Uuids;
import dev.tarn.functions.sql.json.JsonBuilders;
import dev.tarn.functions.sql.json.JsonCasts;
import dev.tarn.functions.sql.json.JsonReaders;
import dev.tarn.functions.sql.logic.Comparisons;
import dev.tarn.functions.sql.logic.Conditionals;
import dev.tarn.functions.sql.logic.GreatestAndLeast;
import dev.tarn.functions.sql.logic.Logic;
import dev.tarn.functions.sql.logic.SparkConditionals;
import dev.tarn.functions.sql.logic.SqlOrder;
import dev.tarn.functions.sql.nested.ListAggregates;
import dev.tarn.functions.sql.nested.ListBuilders;
import dev.tarn.functions.sql.nested.ListLambdas;
import dev.tarn.functions.sql.nested.ListOrders;
import dev.tarn.functions.sql.nested.ListSearches;
import dev.tarn.functions.sql.nested.MapFunctions;
import dev.tarn.functions.sql.nested.Packing;
import dev.tarn.functions.sql.nested.Structs;
import dev.tarn.functions.sql.nested.Subscripts;
import dev.tarn.functions.sql.nested.Vectors;
import dev.tarn.functions.sql.number.Bitwise;
import dev.tarn.functions.sql.number.DecimalArithmetic;
import dev.tarn.functions.sql.number.IntegerArithmetic;
import dev.tarn.functions.sql.number.IntegerFunctions;
import dev.tarn.functions.sql.number.RealArithmetic;
import dev.tarn.functions.sql.number.RealFunctions;
import dev.tarn.functions.sql.number.Rounding;
import dev.tarn.functions.sql.number.Trigonometry;
import dev.tarn.functions.sql.number.Wide;
import dev.tarn.functions.sql.pattern.RegexFunctions;
import dev.tarn.functions.sql.pattern.Wildcards;
import dev.tarn.functions.sql.text.Addresses;
import dev.tarn.functions.sql.text.Bars;
import dev.tarn.functions.sql.text.Characters;
import dev.tarn.functions.sql.text.Concatenation;
import dev.tarn.functions.sql.text.Distances;
import dev.tarn.functions.sql.text.Formatting;
import dev.tarn.functions.sql.text.Substrings;
import dev.tarn.functions.sql.text.TextEdits;
import dev.tarn.functions.sql.text.TextSearches;
import dev.tarn.functions.sql.time.Calendars;
import dev.tarn.functions.sql.time.Differences;
import dev.tarn.functions.sql.time.Epochs;
import dev.tarn.functions.sql.time.Infinities;
import dev.tarn.functions.sql.time.Intervals;
import dev.tarn.functions.sql.time.OtherPatterns;
import dev.tarn.functions.sql.time.SparkDates;
import dev.tarn.functions.sql.time.TimeArithmetic;
import dev.tarn.functions.sql.time.TimeFields;
import dev.tarn.functions.sql.time.TimeRanges;
import dev.tarn.functions.sql.time.TimeText;
import dev.tarn.functions.sql.time.Truncation;
import dev.tarn.functions.sql.time.Zones;
import java.util.List;

/** The classes that hold SQL's functions, package by package. */
public final class SqlFunctions implements FunctionProvider {
    @Override
    public List<Class<?>> sqlClasses() {
        return List.of(
                SubqueryChecks.class,
                TableFunctions.class,
                Choices.class,
                Collecting.class,
                Entries.class,
                Frequencies.class,
                Quantiles.class,
                Statistics.class,
                Totals.class,
                WindowFunctions.class,
                CastKernels.class,
                BlobEncodings.class,
                Digests.class,
                Uuids.class,
                JsonBuilders.class,
                JsonCasts.class,
                JsonReaders.class,
                Comparisons.class,
                Conditionals.class,
                GreatestAndLeast.class,
                Logic.class,
                SparkConditionals.class,
                SqlOrder.class,
                ListAggregates.class,
                ListBuilders.class,
                ListLambdas.class,
                ListOrders.class,
                ListSearches.class,
                MapFunctions.class,
                Packing.class,
                Structs.class,
                Subscripts.class,
                Vectors.class,
                Bitwise.class,
                DecimalArithmetic.class,
                IntegerArithmetic.class,
                IntegerFunctions.class,
                RealArithmetic.class,
                RealFunctions.class,
                Rounding.class,
                Trigonometry.class,
                Wide.class,
                RegexFunctions.class,
                Wildcards.class,
                Addresses.class,
                Bars.class,
                Characters.class,
                Concatenation.class,
                Distances.class,
                Formatting.class,
                Substrings.class,
                TextEdits.class,
                TextSearches.class,
                Calendars.class,
                Differences.class,
                Epochs.class,
                Infinities.class,
                Intervals.class,
                OtherPatterns.class,
                SparkDates.class,
                TimeArithmetic.class,
                TimeFields.class,
                TimeRanges.class,
                TimeText.class,
                Truncation.class,
                Zones.class);
    }
}
