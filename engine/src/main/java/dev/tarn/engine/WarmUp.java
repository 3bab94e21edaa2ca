package dev.tarn.engine;

import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.planner.algebra.Algebra;
import java.util.concurrent.CompletableFuture;

/** Starts Calcite, Janino and Arrow on another core, while a new process reads its arguments and parses its script. */
public final class WarmUp {
    private static volatile CompletableFuture<?> work = CompletableFuture.completedFuture(true);

    private WarmUp() {}

    public static void start() {
        work = CompletableFuture.runAsync(WarmUp::loadLibraries, task -> {
            var thread = new Thread(() -> runThenLoadFunctions(task), "tarn-warm-up");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Binding can begin without the functions, but few scripts call none. */
    private static void runThenLoadFunctions(Runnable first) {
        first.run();
        Library.typeNames();
    }

    private static void loadLibraries() {
        Algebra.newCluster().getMetadataQuery();
        ExpressionCompiler.evaluate(
                new Expr.Apply(Op.NOT, Type.BOOL, Expr.Constant.of(Kind.BOOL, 0)), new EvaluationContext(0, 0));
    }

    /** Classes of these libraries initialise each other, which could deadlock if two threads began at once. */
    static void await() {
        work.join();
    }
}
