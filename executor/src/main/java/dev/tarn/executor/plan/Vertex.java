package dev.tarn.executor.plan;

/** One unit of work: all that a host needs to send to the machine that runs it. */
public record Vertex(Plan plan, Sink sink, Share share, Tuning tuning, JobMoment moment) {
    /** Another vertex of the same stage. A host need send only these two for each. */
    public Vertex with(Share other, long seed) {
        return new Vertex(plan, sink, other, tuning, new JobMoment(moment.utcTicks(), seed, moment.code()));
    }
}
