package dev.tarn.cluster.job;

/** How many AUs a job asks for: a number, or if that is 0, a percentage of the pool. */
public record Parallelism(int au, double percent) {
    public static final Parallelism WHOLE_POOL = new Parallelism(0, 100);

    public static Parallelism of(int au) {
        return new Parallelism(au, 0);
    }

    public boolean isPercentage() {
        return au == 0;
    }

    /** What it gets of a pool that is not empty. */
    public int grantedFrom(int pool) {
        return Math.min(pool, isPercentage() ? (int) Math.ceil(pool * percent / 100) : au);
    }
}
