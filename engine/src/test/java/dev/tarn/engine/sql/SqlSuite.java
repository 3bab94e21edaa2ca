package dev.tarn.engine.sql;

import dev.tarn.engine.Engine;
import dev.tarn.engine.sql.aggregate.AggregatesTest;
import dev.tarn.engine.sql.aggregate.WindowsTest;
import dev.tarn.engine.sql.function.FunctionQueriesTest;
import dev.tarn.engine.sql.function.ScalarQueriesTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests of SQL against DuckDB, for another module's host. All of them together take too long for every build, so some run
 * only with {@code -Dtarn.whole=true}.
 */
public abstract class SqlSuite {
    private static final String WHOLE = "tarn.whole";

    protected static void runOn(Supplier<Engine> engines, int au) {
        SqlOracle.otherHost = Optional.of(new SqlOracle.OtherHost(engines, au));
    }

    @AfterAll
    static void runLocallyAgain() {
        SqlOracle.otherHost = Optional.empty();
    }

    /** Every {@code step}th of the tests, or all if the whole suite is asked for. */
    public static Stream<DynamicTest> sampled(Stream<DynamicTest> tests, int step) {
        List<DynamicTest> all = tests.toList();
        return IntStream.range(0, all.size())
                .filter(index -> Boolean.getBoolean(WHOLE) || index % step == 0)
                .mapToObj(all::get);
    }

    @Nested
    class FilesAndTables extends FilesAndTablesTest {
        FilesAndTables(@TempDir Path folder) {
            super(folder);
        }
    }

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Language extends LanguageTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class PhysicalPlans extends PhysicalPlansTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Kernels extends KernelsTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Aggregates extends AggregatesTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Windows extends WindowsTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Functions extends FunctionQueriesTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class Scalars extends ScalarQueriesTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class GeneratedQueries extends RandomQueriesTest {}

    @Nested
    @EnabledIfSystemProperty(named = WHOLE, matches = "true")
    class GeneratedChanges extends RandomChangesTest {}
}
