package dev.tarn.engine;

import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.config.Settings;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.planner.algebra.Algebra;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Starts libraries on another core, while a new process does what needs none of them. Their classes initialise each other,
 * which could deadlock if two threads began at once.
 */
public final class WarmUp {
    private static final String QUERY =
            "SELECT k, count(*) FROM (VALUES (1, 'a'), (2, 'b')) AS t(n, k) WHERE n > 0 GROUP BY k ORDER BY 2 LIMIT 1";

    private static final long HEAP_BYTES = 64 << 20;
    private static final AtomicBoolean SQL_IS_COLD = new AtomicBoolean();
    private static final AtomicBoolean USQL_IS_COLD = new AtomicBoolean();
    private static volatile CompletableFuture<?> work = CompletableFuture.completedFuture(true);

    private WarmUp() {}

    /** Starts Calcite and Janino, while the process reads its arguments and parses its script. */
    public static void start() {
        SQL_IS_COLD.set(Runtime.getRuntime().availableProcessors() > 1);
        work = inBackground(WarmUp::loadLibraries);
        USQL_IS_COLD.set(SQL_IS_COLD.get());
    }

    private static CompletableFuture<?> inBackground(Runnable loading) {
        return CompletableFuture.runAsync(loading, WarmUp::startThread);
    }

    private static void startThread(Runnable task) {
        var thread = new Thread(task, "tarn-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void loadLibraries() {
        Algebra.newCluster().getMetadataQuery();
        ExpressionCompiler.evaluate(
                new Expr.Apply(Op.NOT, Type.BOOL, Expr.Constant.of(Kind.BOOL, 0)), new EvaluationContext(0, 0));
    }

    static void await() {
        work.join();
    }

    /** Then starts on .NET's members. Binding can begin without them, but few scripts call none. */
    static void awaitForUsql() {
        await();
        if (USQL_IS_COLD.getAndSet(false)) {
            startThread(Library::typeNames);
        }
    }

    /** The wait is spent on listing SQL's functions, which initialises none of their classes. */
    static void awaitForSql() {
        SqlLibrary.names();
        await();
    }

    /** Starts Calcite's validator and the optimizer, if no query has yet, during a look at files that needs neither. */
    static <T> T planningSqlBeside(Supplier<T> look) {
        if (!SQL_IS_COLD.getAndSet(false)) {
            return look.get();
        }
        // It touches no file.
        Path nowhere = Path.of("");
        var options = new JobOptions(nowhere, Settings.DEFAULT, Map.of(), 1, nowhere, nowhere);
        CompletableFuture<?> planning = inBackground(() -> new Engine(HEAP_BYTES)
                .newJob("warm-up", QUERY, Language.SQL, options)
                .explain());
        try {
            return look.get();
        } finally {
            planning.join();
        }
    }

    /** For when a query has been planned already, or the script has none, as one that only loads files. */
    static void forgoPlanningSql() {
        SQL_IS_COLD.set(false);
    }
}
