package dev.tarn.executor.gzip;

/** Arithmetic on CRC-32 values, which are polynomials over GF(2) with the coefficient of x⁰ in the top bit. */
public final class Crcs {
    private static final int POLYNOMIAL = 0xEDB8_8320;
    private static final int X_TO_THE_8TH = Integer.MIN_VALUE >>> 8;

    private Crcs() {}

    /** The CRC of two runs of bytes together: the first's, times x to the power of the second's bits, plus the second's. */
    public static int concatenate(int first, int second, long secondBytes) {
        int shifted = first;
        int power = X_TO_THE_8TH;
        for (long left = secondBytes; left != 0; left >>>= 1) {
            if ((left & 1) != 0) {
                shifted = multiply(shifted, power);
            }
            power = multiply(power, power);
        }
        return shifted ^ second;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        for (; left != 0; left <<= 1) {
            product ^= left < 0 ? right : 0;
            right = (right >>> 1) ^ (-(right & 1) & POLYNOMIAL);
        }
        return product;
    }
}
