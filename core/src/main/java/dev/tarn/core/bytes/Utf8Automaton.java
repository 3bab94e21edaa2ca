package dev.tarn.core.bytes;

/**
 * Checks UTF-8 with few branches. A decoder would do this too, but only by writing out the characters.
 *
 * <p>A state is a number of bits. Each byte has a long that, shifted by a state, gives the next state in its low six bits.
 */
final class Utf8Automaton {
    private static final int BETWEEN = 0;

    private static final int INVALID = 6;
    private static final int ONE_LEFT = 12;
    private static final int TWO_LEFT = 18;
    private static final int THREE_LEFT = 24;
    // The limits on the byte after these leads rule out overlong forms, surrogates and values past U+10FFFF.
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;
    private static final int STATE_BITS = 6;

    private static final long[] TRANSITIONS = new long[256];

    static {
        for (int value = 0; value < TRANSITIONS.length; value++) {
            for (int state = 0; state <= AFTER_F4; state += STATE_BITS) {
                TRANSITIONS[value] |= (long) next(state, value) << state;
            }
        }
    }

    private Utf8Automaton() {}

    private static int next(int state, int value) {
        if (state == BETWEEN) {
            return afterLead(value);
        }
        int least = state == AFTER_E0 ? 0xA0 : state == AFTER_F0 ? 0x90 : 0x80;
        int greatest = state == AFTER_ED ? 0x9F : state == AFTER_F4 ? 0x8F : 0xBF;
        return switch (value < least || value > greatest ? INVALID : state) {
            case ONE_LEFT -> BETWEEN;
            case TWO_LEFT, AFTER_E0, AFTER_ED -> ONE_LEFT;
            case THREE_LEFT, AFTER_F0, AFTER_F4 -> TWO_LEFT;
            default -> INVALID;
        };
    }

    private static int afterLead(int lead) {
        if (lead < 0x80) {
            return BETWEEN;
        }
        return switch (lead) {
            case 0xE0 -> AFTER_E0;
            case 0xED -> AFTER_ED;
            case 0xF0 -> AFTER_F0;
            case 0xF4 -> AFTER_F4;
            default ->
                lead < 0xC2 || lead > 0xF4 ? INVALID : lead < 0xE0 ? ONE_LEFT : lead < 0xF0 ? TWO_LEFT : THREE_LEFT;
        };
    }

    /** Of whole words, and then one more that ends with a zero. */
    static boolean accepts(byte[] bytes, int from, int wordsEnd, long rest) {
        long state = BETWEEN;
        for (int at = from; at < wordsEnd; at += Long.BYTES) {
            long word = Words.getLong(bytes, at);
            if (((word & Words.HIGH_BITS) | state) != 0) {
                state = after(state, word);
            }
        }
        return after(state, rest) == BETWEEN;
    }

    private static long after(long state, long word) {
        long next = state;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            next = TRANSITIONS[(int) (word >>> shift) & 0xFF] >>> next;
        }
        return next & ((1 << STATE_BITS) - 1);
    }
}
