package dev.tarn.functions.sql;

import dev.tarn.functions.sql.json.JsonCasts;
import dev.tarn.functions.sql.blob.BlobEncodings;
import dev.tarn.functions.sql.blob.Digests;
import dev.tarn.functions.sql.blob.Uuids;
import dev.tarn.functions.sql.json.JsonBuilders;
import dev.tarn.functions.sql.json.JsonReaders;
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
import dev.tarn.functions.sql.pattern.RegexFunctions;
import dev.tarn.functions.sql.pattern.Wildcards;
import dev.tarn.functions.sql.text.Addresses;
import dev.tarn.functions.sql.text.Characters;
import dev.tarn.functions.sql.text.Concatenation;
import dev.tarn.functions.sql.text.Distances;
import dev.tarn.functions.sql.text.Formatting;
import dev.tarn.functions.sql.text.Substrings;
import dev.tarn.functions.sql.text.TextEdits;
import dev.tarn.functions.sql.text.TextSearches;
import dev.tarn.functions.sql.time.TimeRanges;
import java.util.List;

final class TextFunctions {
    static final List<Class<?>> CLASSES = List.of(
            Concatenation.class,
            Substrings.class,
            TextSearches.class,
            TextEdits.class,
            Characters.class,
            Wildcards.class,
            RegexFunctions.class,
            Packing.class,
            Subscripts.class,
            ListBuilders.class,
            ListSearches.class,
            ListOrders.class,
            ListLambdas.class,
            Structs.class,
            MapFunctions.class,
            ListAggregates.class,
            Vectors.class,
            Formatting.class,
            Addresses.class,
            TimeRanges.class,
            Distances.class,
            BlobEncodings.class,
            Digests.class,
            Uuids.class,
            JsonReaders.class,
            JsonBuilders.class, JsonCasts.class);

    private TextFunctions() {}
}
