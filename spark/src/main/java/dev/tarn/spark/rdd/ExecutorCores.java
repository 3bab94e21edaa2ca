package dev.tarn.spark.rdd;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** Follows the cores that an application holds. Spark makes it by its name, so that it misses no executor. */
public final class ExecutorCores extends SparkListener {
    private final Map<String, Integer> held = new HashMap<>();
    private boolean hasHeldAny;
    private int expected;
    private long changedAt = System.nanoTime();
    private double secondsMissed;

    static ExecutorCores of(SparkContext spark) {
        return spark.listenerBus().listeners().stream()
                .filter(ExecutorCores.class::isInstance)
                .map(ExecutorCores.class::cast)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public synchronized void onExecutorAdded(SparkListenerExecutorAdded event) {
        catchUp();
        held.put(event.executorId(), event.executorInfo().totalCores());
        hasHeldAny = true;
    }

    @Override
    public synchronized void onExecutorRemoved(SparkListenerExecutorRemoved event) {
        catchUp();
        held.remove(event.executorId());
    }

    /** From now on, any fewer are missed. */
    synchronized void expect(int cores) {
        catchUp();
        expected = cores;
    }

    synchronized boolean hasHeldAny() {
        return hasHeldAny;
    }

    synchronized double secondsMissed() {
        catchUp();
        return secondsMissed;
    }

    private void catchUp() {
        long now = System.nanoTime();
        int cores = held.values().stream().mapToInt(Integer::intValue).sum();
        secondsMissed += Math.max(0, expected - cores) * ((now - changedAt) / 1e9);
        changedAt = now;
    }
}
