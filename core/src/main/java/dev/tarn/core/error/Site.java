package dev.tarn.core.error;

/** A compressed range of the script, in code points from its start. The end is exclusive. */
public record Site(int start, int end) {
    public static final Site NONE = new Site(-1, -1);

    public boolean contains(Site other) {
        return start <= other.start && other.end <= end;
    }
}
