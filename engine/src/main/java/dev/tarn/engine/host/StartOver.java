package dev.tarn.engine.host;

/**
 * Rows were lost that might come out differently a second time. Later stages may have seen the first ones, so the job runs
 * again from its start.
 */
public final class StartOver extends RuntimeException {
    public StartOver(String stage) {
        super("Rows of " + stage + " were lost with their machine, and might come out differently a second time");
    }
}
