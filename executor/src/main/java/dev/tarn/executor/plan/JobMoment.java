package dev.tarn.executor.plan;

import java.util.SplittableRandom;

/**
 * What a job's expressions know besides their rows.
 *
 * @param utcTicks the job's clock, which is read once
 * @param seed for random values, which every attempt at a vertex shares
 */
public record JobMoment(long utcTicks, long seed, UserCode code) {
    public JobMoment(long utcTicks, long seed) {
        this(utcTicks, seed, UserCode.NONE);
    }

    public JobMoment withCode(UserCode brought) {
        return new JobMoment(utcTicks, seed, brought);
    }

    /** The same, with a seed of its own for each number. */
    public JobMoment branch(long number) {
        return new JobMoment(
                utcTicks, new SplittableRandom(seed ^ new SplittableRandom(number).nextLong()).nextLong(), code);
    }
}
