package dev.tarn.executor.members.regex;

import dev.tarn.executor.error.Cancellation;

/** The text of a search. Java's matcher cannot be stopped, except by an exception from the text that it reads. */
final class WatchedText implements CharSequence {
    private static final int STEPS_BETWEEN_CHECKS = 1 << 12;

    private final String text;
    private int steps;

    WatchedText(String text) {
        this.text = text;
    }

    @Override
    public char charAt(int index) {
        step();
        return text.charAt(index);
    }

    @Override
    public int length() {
        step();
        return text.length();
    }

    private void step() {
        if ((++steps & (STEPS_BETWEEN_CHECKS - 1)) == 0) {
            Cancellation.check();
        }
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
