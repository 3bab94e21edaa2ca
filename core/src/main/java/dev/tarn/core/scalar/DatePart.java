package dev.tarn.core.scalar;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The fields of a timestamp. Those that have a length are also the units of intervals. */
public enum DatePart {
    MILLENNIUM(12_000, 0, 0, "mil mils millenniums millennia millenium milleniums millenia"),
    CENTURY(1200, 0, 0, "c cent centuries"),
    DECADE(120, 0, 0, "dec decs decades"),
    YEAR(12, 0, 0, "y yr yrs years"),
    QUARTER(3, 0, 0, "quarters"),
    MONTH(1, 0, 0, "mon mons months"),
    WEEK(0, 7, 0, "w weeks weekofyear"),
    DAY(0, 1, 0, "d days dayofmonth"),
    HOUR(0, 0, Days.MICROS_PER_HOUR, "h hr hrs hours"),
    MINUTE(0, 0, Days.MICROS_PER_MINUTE, "m min mins minutes"),
    SECOND(0, 0, Days.MICROS_PER_SECOND, "s sec secs seconds"),
    MILLISECOND(0, 0, 1000, "ms msec msecs msecond mseconds milliseconds"),
    MICROSECOND(0, 0, 1, "us usec usecs usecond useconds microseconds"),
    DAYOFWEEK("dow weekday"),
    ISODOW("day_of_week"),
    DAYOFYEAR("doy day_of_year"),
    ISOYEAR("year_of_week yow"),
    YEARWEEK(""),
    ERA(""),
    EPOCH(""),
    JULIAN("jd"),
    TIMEZONE(""),
    TIMEZONE_HOUR(""),
    TIMEZONE_MINUTE("");

    private static final Map<String, DatePart> BY_NAME = new HashMap<>();

    static {
        for (DatePart part : values()) {
            for (String name : (part.name().toLowerCase(Locale.ROOT) + " " + part.otherNames)
                    .strip()
                    .split(" ", -1)) {
                BY_NAME.put(name, part);
            }
        }
    }

    private final int months;
    private final int days;
    private final long micros;
    private final String otherNames;

    DatePart(String otherNames) {
        this(0, 0, 0, otherNames);
    }

    DatePart(int months, int days, long micros, String otherNames) {
        this.months = months;
        this.days = days;
        this.micros = micros;
        this.otherNames = otherNames;
    }

    public static Optional<DatePart> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    public boolean isUnit() {
        return compareTo(MICROSECOND) <= 0;
    }

    public Interval length() {
        return new Interval(months, days, micros);
    }
}
