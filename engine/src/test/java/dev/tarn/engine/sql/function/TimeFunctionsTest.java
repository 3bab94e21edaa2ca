package dev.tarn.engine.sql.function;

import static java.util.Map.entry;

import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.time.Calendars;
import dev.tarn.functions.sql.time.Differences;
import dev.tarn.functions.sql.time.Epochs;
import dev.tarn.functions.sql.time.Intervals;
import dev.tarn.functions.sql.time.TimeArithmetic;
import dev.tarn.functions.sql.time.TimeFields;
import dev.tarn.functions.sql.time.Truncation;
import dev.tarn.functions.sql.time.Zones;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeFunctionsTest {
    private static final String ZONE = "Europe/Oslo";
    private static final String UNITS =
            "millennium|century|decade|year|quarter|month|week|day|hour|minute|second|millisecond|microsecond|isoyear";
    private static final String PARTS =
            UNITS + "|dow|isodow|doy|yearweek|era|epoch|julian|timezone|timezone_hour|timezone_minute";

    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            entry("add_months/2", "($1 + to_months($2))::DATE"),
            entry("date/1", "$1::DATE"),
            entry("date_add/3", "cast_to_type($3 + $2 * ('1 ' || $1)::INTERVAL, $3)"),
            entry("date_diff/2", "$1::DATE - $2::DATE"),
            entry("date_sub/2", "$1 - $2"),
            entry("from_utc_timestamp/2", "timezone($2, timezone('UTC', $1))"),
            entry("to_utc_timestamp/2", "timezone('UTC', timezone($2, $1))"),
            entry("timestamp_micros/1", "make_timestamptz($1)"),
            entry("timestamp_millis/1", "timezone('UTC', epoch_ms($1))"),
            entry("to_unixtime/1", "epoch($1)"),
            entry("unix_timestamp/1", "floor(epoch($1))::BIGINT"),
            // These read the clock.
            entry("age/1", ""),
            entry("ago/1", ""),
            entry("now/0", ""),
            entry("today/0", ""),
            entry("localtime/0", ""),
            entry("localtimestamp/0", ""),
            entry("current_timezone/0", "current_setting('TimeZone')"));

    private static final Map<String, Domain> BY_NAME = Map.ofEntries(
            entry("part", Domain.constants("VARCHAR", PARTS)),
            entry("unit", Domain.constants("VARCHAR", UNITS)),
            entry("zone", Domain.of("VARCHAR", "UTC|america/new_york|Asia/Kathmandu|Australia/Lord_Howe")),
            entry("year", Domain.of("BIGINT", "1970|2021|2024")),
            entry("month", Domain.of("BIGINT", "2|3|10|13")),
            entry("day", Domain.of("BIGINT", "1|28|29|31")),
            entry("hour", Domain.of("BIGINT", "0|2|23")),
            entry("minute", Domain.of("BIGINT", "0|30|59")),
            entry("count", Domain.of("BIGINT", "0|1|-1|13|1000")),
            entry("months", Domain.of("BIGINT", "0|1|-1|13|9223372036854775807")),
            entry(
                    "width",
                    Domain.constants(
                            "INTERVAL", "7 minutes|5 hours|1 day|1 week|1 month|5 months|0 days|1 month 1 day")),
            entry("offset", Domain.of("INTERVAL", "0 days|90 minutes|-2 days|1 month")),
            entry("microseconds", Domain.of("BIGINT", "0|-1|1616893200000001")));

    private final RegistryCalls calls = new RegistryCalls(SPELLINGS, TimeFunctionsTest::domainsOf);

    private static List<Domain> domainsOf(SqlSignature function, Field parameter) {
        String name = parameter.name();
        if (name.equals("unit") && function.names().contains("date_add")) {
            return List.of(Domain.constants("VARCHAR", function.result().kind() == Kind.TIME ? "hour" : "month|day"));
        }
        if (name.equals("seconds") && function.parameters().size() > 1) {
            return List.of(Domain.of("DOUBLE", "0|1.5|59.999999"));
        }
        if (name.equals("amount")) {
            return Domain.ofEach("INTERVAL");
        }
        if (BY_NAME.containsKey(name)) {
            return List.of(BY_NAME.get(name));
        }
        return parameter.type().kind() == Kind.VARIABLE
                ? Domain.ofEach("DATE", "TIMESTAMPTZ")
                : List.of(Domain.of(parameter.type()));
    }

    private void assertAgree(Stream<Call> tried) throws SQLException {
        try (var check = new FunctionCheck(ZONE)) {
            check.assertAgree(tried, TimeFunctionsTest::isKnown);
        }
    }

    private static boolean isKnown(FunctionCheck.Difference found) {
        String sql = found.sql();
        boolean isAtEndOfRange = found.ours().isFailure()
                && String.valueOf(found.theirs().text()).matches("infinity|5877642-.*");
        boolean carriesBadField =
                found.ours().isFailure() && sql.contains("make_timestamptz") && sql.matches(".*'(13|29|31)'.*");
        boolean refusesLargeFactor =
                found.theirs().isFailure() && sql.contains("INTERVAL") && sql.matches(".*'-?\\d{10,}' AS BIGINT.*");
        return isAtEndOfRange
                || carriesBadField
                || refusesLargeFactor
                || (sql.contains("epoch") && found.ours().isNear(found.theirs()));
    }

    @Test
    void arithmeticIsDuckDbs() throws SQLException {
        assertAgree(calls.of(TimeArithmetic.class, Intervals.class, Differences.class));
    }

    @Test
    void fieldsAreDuckDbs() throws SQLException {
        assertAgree(calls.of(TimeFields.class, Epochs.class, Calendars.class, Zones.class, Truncation.class));
    }

    @Test
    void formatsAreDuckDbs() throws SQLException {
        var patterns = Domain.constants(
                "VARCHAR",
                "%a %A %b %B %h|%c %x %X %%|%d %-d %j %-j %m %-m %y %-y %Y|%H %-H %I %-I %p %M %-M %S %-S %f %g|%G %V %u %U %W %w|%z %Z|%q|é%");
        assertAgree(Stream.concat(
                Domain.ofEach("DATE", "TIMESTAMP", "TIMESTAMPTZ").stream()
                        .map(time -> Call.of("strftime", "strftime($1, $2)", List.of(time, patterns))),
                Stream.of(Call.of(
                        "strftime",
                        "strftime($2, $1)",
                        List.of(Domain.constants("VARCHAR", "%c"), Domain.of("TIMESTAMPTZ"))))));
    }

    @Test
    void parsingIsDuckDbs() throws SQLException {
        Map<String, String> textsByPattern = Map.ofEntries(
                entry("%Y-%m-%d", "2020-02-29|2021-02-29| 20-1-2 |2020-13-01|2020-01-02x|2020-01|"),
                entry("%Y%m%d %H%M%S", "20200102 030405|20200102   235959|20200102 240000|20200102030405"),
                entry(
                        "%d/%b/%y %I:%M %p",
                        "1/jan/69 12:00 am|31/DEC/68 12:59 PM|1/January/20 1:00 AM|1/Jan/20 13:00 PM"),
                entry("%A, %B %-d", "Monday, March 5|Mon, March 5|friday, may 31"),
                entry("%S.%f", "1.5|1.000001|1.1234567|60.0"),
                entry("%H:%M:%S.%g", "1:2:3.4|01:02:03.456"),
                entry(
                        "%c%z",
                        "2020-06-01 12:00:00+02|2020-06-01 12:00:00-0330|2020-06-01 12:00:00+05:45|2020-06-01 12:00:00"),
                entry("%x %Z", "2020-06-01 UTC|2020-06-01 America/New_York"),
                entry("%Y %j", "2020 60|2021 366|2021 0"),
                entry("%G-%V-%u", "2020-53-7|2021-01-1|2021-54-1"),
                entry("%Y %W %w", "2020 5 3|2021 0 5|2023 1 0|2024 1 1"),
                entry("%Y %U", "2020 5|2023 1|2024 0"));
        assertAgree(textsByPattern.entrySet().stream()
                .flatMap(pattern -> Stream.of("strptime", "try_strptime")
                        .flatMap(name -> Stream.of(
                                        Domain.constants("VARCHAR", pattern.getKey()),
                                        Domain.constants("VARCHAR[]", "['%Y', '" + pattern.getKey() + "']"))
                                .map(patterns -> Call.of(
                                        name,
                                        name + "($1, $2)",
                                        List.of(Domain.of("VARCHAR", pattern.getValue()), patterns))))));
    }

    @Test
    void thePatternsOfAthenaAndSparkMeanWhatStrftimesDo() throws SQLException {
        var texts = Domain.of("VARCHAR", "2020-01-02T03:04:05|2020-13-02T03:04:05");
        assertAgree(Stream.of("%Y-%m-%dT%H:%i:%s", "yyyy-MM-dd'T'HH:mm:ss")
                .map(pattern -> Domain.constants("VARCHAR", pattern))
                .flatMap(pattern -> Stream.of(
                        Call.of(
                                "date_format",
                                "strftime($1, '%Y-%m-%dT%H:%M:%S')",
                                List.of(Domain.of("TIMESTAMPTZ"), pattern)),
                        Call.of("date_parse", "strptime($1, '%Y-%m-%dT%H:%M:%S')", List.of(texts, pattern)),
                        Call.of("unix_timestamp", "epoch($1::TIMESTAMPTZ)::BIGINT", List.of(texts, pattern)),
                        Call.of("to_iso8601", "strftime($1, '%Y-%m-%dT%H:%M:%S.%g')", List.of(Domain.of("TIMESTAMP"))),
                        Call.of("to_date", "$1::DATE", List.of(texts, pattern)),
                        Call.of("from_iso8601_timestamp", "$1::TIMESTAMPTZ", List.of(texts)))));
    }
}
