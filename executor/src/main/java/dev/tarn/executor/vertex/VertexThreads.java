package dev.tarn.executor.vertex;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Threads with room for the recursion through a long chain of operators or a deep expression. */
public final class VertexThreads {
    private static final long STACK_BYTES = 64 << 20;

    private VertexThreads() {}

    public static ExecutorService newPool() {
        return Executors.newCachedThreadPool(VertexThreads::newThread);
    }

    public static Thread newThread(Runnable work) {
        var thread = new Thread(null, work, "tarn-vertex", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }
}
