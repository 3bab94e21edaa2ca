package dev.tarn.cluster.service;

import dev.tarn.cluster.job.Invitation;
import dev.tarn.engine.Engine;

/** The AUs that jobs run on. Whoever changes their number calls {@link JobService#poolChanged}. */
public interface Pool {
    /** How many AUs there are now, in use or not. Jobs that have started keep theirs if it falls. */
    int size();

    /** How many jobs there is memory for at once. */
    int mostJobs();

    /** The engine for one job that has been granted so many AUs. */
    Engine engineFor(int au);

    /** Tells a worker how to add its slots. */
    Invitation invite();
}
