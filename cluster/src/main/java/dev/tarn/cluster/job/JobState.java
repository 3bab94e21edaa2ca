package dev.tarn.cluster.job;

import java.util.Locale;

/** The states of ADLA's that a job here can be in. Failure is no state, but a result. */
public enum JobState {
    QUEUED,
    RUNNING,
    ENDED;

    /** As ADLA spells it. */
    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    public static JobState of(String title) {
        return valueOf(title.toUpperCase(Locale.ROOT));
    }
}
