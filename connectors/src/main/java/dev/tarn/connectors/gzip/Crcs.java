package dev.tarn.connectors.gzip;

import dev.tarn.core.result.Checksums;
import java.util.function.BinaryOperator;
import java.util.zip.ZipException;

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

    private static Checksums.Sum concatenate(Checksums.Sum first, Checksums.Sum second) {
        return new Checksums.Sum(
                concatenate(first.crc(), second.crc(), second.bytes()), first.bytes() + second.bytes());
    }

    /** Takes the sum of the member that is open before a compressed range, and returns that of the one that is open after it. */
    public static Checksums.Sum follow(Checksums.Sum open, Checksums compressedRange) throws ZipException {
        return follow(open, compressedRange, Crcs::concatenate);
    }

    /** The same, for a format that has its own way to join two sums. */
    public static Checksums.Sum follow(
            Checksums.Sum open, Checksums compressedRange, BinaryOperator<Checksums.Sum> join) throws ZipException {
        if (compressedRange.trailer() == null) {
            return join.apply(open, compressedRange.tail());
        }
        check(join.apply(open, compressedRange.head()), compressedRange.trailer());
        return compressedRange.tail();
    }

    /** A trailer has only the low 32 bits of the length. */
    public static void check(Checksums.Sum content, Checksums.Sum trailer) throws ZipException {
        if (content.crc() != trailer.crc()
                || (trailer.bytes() >= 0 && (int) content.bytes() != (int) trailer.bytes())) {
            throw new ZipException("its checksum is wrong");
        }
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
