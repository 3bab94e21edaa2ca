package dev.tarn.core.error;

/** What went wrong, whose fault it is, and what to do next. */
public record Problem(Fault fault, String message, Wording fix, Site site) {
    public enum Fault {
        /** The script or its data. Another attempt would fail the same way. */
        USER,
        /** The machine or Tarn. Another attempt may succeed. */
        SYSTEM
    }

    public Problem at(Site place) {
        return new Problem(fault, message, fix, place);
    }

    public static Problem user(String message, String fix) {
        return user(message, Wording.of(fix));
    }

    public static Problem user(String message, Wording fix) {
        return new Problem(Fault.USER, message, fix, Site.NONE);
    }
}
