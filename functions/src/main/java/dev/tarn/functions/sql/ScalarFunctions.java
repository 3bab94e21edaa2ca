package dev.tarn.functions.sql;

import dev.tarn.functions.sql.bind.CastKernels;
import dev.tarn.functions.sql.logic.Comparisons;
import dev.tarn.functions.sql.logic.Conditionals;
import dev.tarn.functions.sql.logic.GreatestAndLeast;
import dev.tarn.functions.sql.logic.Logic;
import dev.tarn.functions.sql.logic.SqlOrder;
import dev.tarn.functions.sql.number.Bitwise;
import dev.tarn.functions.sql.number.DecimalArithmetic;
import dev.tarn.functions.sql.number.IntegerArithmetic;
import dev.tarn.functions.sql.number.IntegerFunctions;
import dev.tarn.functions.sql.number.RealArithmetic;
import dev.tarn.functions.sql.number.RealFunctions;
import dev.tarn.functions.sql.number.Rounding;
import dev.tarn.functions.sql.number.Trigonometry;
import dev.tarn.functions.sql.number.Wide;
import dev.tarn.functions.sql.time.Calendars;
import dev.tarn.functions.sql.time.Differences;
import dev.tarn.functions.sql.time.Epochs;
import dev.tarn.functions.sql.time.Intervals;
import dev.tarn.functions.sql.time.OtherPatterns;
import dev.tarn.functions.sql.time.TimeArithmetic;
import dev.tarn.functions.sql.time.TimeFields;
import dev.tarn.functions.sql.time.TimeText;
import dev.tarn.functions.sql.time.Truncation;
import dev.tarn.functions.sql.time.Zones;
import java.util.List;

final class ScalarFunctions {
    static final List<Class<?>> CLASSES = List.of(
            CastKernels.class,
            Logic.class,
            Comparisons.class,
            Conditionals.class,
            GreatestAndLeast.class,
            SqlOrder.class,
            IntegerArithmetic.class,
            Wide.class,
            DecimalArithmetic.class,
            RealArithmetic.class,
            Bitwise.class,
            Rounding.class,
            IntegerFunctions.class,
            RealFunctions.class,
            Trigonometry.class,
            TimeFields.class,
            Epochs.class,
            Calendars.class,
            Truncation.class,
            Differences.class,
            Zones.class,
            TimeText.class,
            OtherPatterns.class,
            TimeArithmetic.class,
            Intervals.class);

    private ScalarFunctions() {}
}
