package dev.tarn.functions.sql.time;

import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.SqlErrors;

public final class Infinities {
    private Infinities() {}

    @SqlFunction({
        "DATE $finite(DATE time)",
        "TIMESTAMP $finite(TIMESTAMP time)",
        "TIMESTAMPTZ $finite(TIMESTAMPTZ time)"
    })
    public static long finite(long time, CallSite site) {
        if (Days.isInfinite(time, site.resultType().kind() == Kind.DATE)) {
            throw SqlErrors.invalid(
                    "Tarn cannot calculate with the time " + SqlErrors.show(time, 0, site) + ".",
                    "Filter out such rows, or guard them with CASE, as in d < DATE '9999-12-31'.");
        }
        return time;
    }
}
