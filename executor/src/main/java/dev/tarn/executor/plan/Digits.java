package dev.tarn.executor.plan;

/** The most digits that any decimal of a column has before its point, and after it. */
public record Digits(int whole, int scale) {
    public static final Digits NONE = new Digits(0, 0);

    public Digits and(Digits other) {
        return new Digits(Math.max(whole, other.whole), Math.max(scale, other.scale));
    }

    public int precision() {
        return whole + scale;
    }
}
