package dev.tarn.spark.port;

/** A round's records were lost, and would not be the same if they were made again. */
public final class RerunRefused extends RuntimeException {
    private final long round;

    public RerunRefused(long round, String stage) {
        super(stage);
        this.round = round;
    }

    public long round() {
        return round;
    }
}
