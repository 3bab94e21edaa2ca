package dev.tarn.engine.sql.function;

import static java.util.Map.entry;

import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.functions.sql.number.Bitwise;
import dev.tarn.functions.sql.number.DecimalArithmetic;
import dev.tarn.functions.sql.number.IntegerArithmetic;
import dev.tarn.functions.sql.number.IntegerFunctions;
import dev.tarn.functions.sql.number.RealArithmetic;
import dev.tarn.functions.sql.number.RealFunctions;
import dev.tarn.functions.sql.number.Rounding;
import dev.tarn.functions.sql.number.Trigonometry;
import dev.tarn.functions.sql.number.Wide;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NumberFunctionsTest {
    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            entry("e/0", "exp(1)"),
            entry("nan/0", "'nan'::DOUBLE"),
            entry("infinity/0", "'inf'::DOUBLE"),
            entry("pmod/2", "CASE WHEN $1 % $2 < 0 THEN ($1 % $2 + $2) % $2 ELSE $1 % $2 END"),
            entry(
                    "width_bucket/4",
                    "CASE WHEN $1 + $2 + $3 + $4 IS NOT NULL THEN least(greatest(floor($4 * ($1 - $2) / ($3 - $2)), -1), $4)::BIGINT + 1 END"),
            entry("random/0", ""));

    private final RegistryCalls calls = new RegistryCalls(SPELLINGS, NumberFunctionsTest::domainsOf);

    private static List<Domain> domainsOf(SqlSignature function, Field parameter) {
        if (parameter.name().equals("digits")) {
            return List.of(
                    function.result().name().equals("DECIMAL")
                            ? Domain.constants("INTEGER", "0|1|7|-1|-2|-18|-40")
                            : Domain.of("INTEGER", "0|1|2|20|400|-1|-2|-18|-400"));
        }
        if (function.names().contains("width_bucket")) {
            return List.of(Domain.of(
                    parameter.type().name().equals("double") ? "DOUBLE" : "BIGINT",
                    Map.of("value", "-1|0|2.5|5|9.99|10|11", "from", "0|20", "to", "10", "count", "1|4")
                            .get(parameter.name())));
        }
        return switch (parameter.type().name()) {
            case "DECIMAL" ->
                parameter.name().equals("right")
                        ? Domain.ofEach(
                                "DECIMAL(4,2)",
                                "DECIMAL(18,6)",
                                "DECIMAL(18,6)",
                                "DECIMAL(18,0)",
                                "DECIMAL(38,10)",
                                "INTEGER",
                                "HUGEINT",
                                "DECIMAL(3,3)",
                                "UBIGINT",
                                "DECIMAL(18,0)")
                        : Domain.ofEach(
                                "DECIMAL(4,2)", "DECIMAL(3,3)", "DECIMAL(18,6)", "DECIMAL(18,0)", "DECIMAL(38,10)");
            case "ANY" -> Domain.ofEach("INTEGER", "DECIMAL(4,2)", "DOUBLE");
            default -> List.of(Domain.of(parameter.type()));
        };
    }

    private static boolean isKnown(FunctionCheck.Difference found) {
        boolean roundsNullToZero = found.sql().contains("(CAST(NULL AS DECIMAL")
                && found.ours().text() == null
                && "0".equals(found.theirs().text());
        boolean refusesRemainder = found.sql().contains("% CAST('-1'")
                && "0".equals(found.ours().text())
                && found.theirs().isFailure();
        return roundsNullToZero
                || refusesRemainder
                || (found.sql().contains(" ^ ") && found.ours().isNear(found.theirs()));
    }

    @Test
    void arithmeticIsDuckDbs() throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(
                    calls.of(
                            IntegerArithmetic.class,
                            Wide.class,
                            DecimalArithmetic.class,
                            RealArithmetic.class,
                            Bitwise.class,
                            IntegerFunctions.class,
                            Rounding.class),
                    NumberFunctionsTest::isKnown);
        }
    }

    @Test
    void mixedTypesMeetAsInDuckDb() throws SQLException {
        List<Domain> numbers = Domain.ofEach(
                "TINYINT",
                "UTINYINT",
                "SMALLINT",
                "INTEGER",
                "UINTEGER",
                "BIGINT",
                "UBIGINT",
                "HUGEINT",
                "DECIMAL(4,2)",
                "FLOAT",
                "DOUBLE");
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(
                    numbers.stream()
                            .flatMap(left -> numbers.stream()
                                    .limit(numbers.indexOf(left))
                                    .map(right -> Call.of("-", "$1 - $2", List.of(left, right)))),
                    found -> false);
        }
    }

    @Test
    void mathematicsIsDuckDbsButForTheLastDigit() throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(
                    calls.of(RealFunctions.class, Trigonometry.class),
                    found -> found.ours().isNear(found.theirs()));
        }
    }
}
