package dev.tarn.core.scalar;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SqlScalarsTest {
    private final SplittableRandom random = new SplittableRandom(7);

    @Test
    void theCalendarIsJavas() {
        for (int round = 0; round < 50_000; round++) {
            int date = random.nextInt() >> random.nextInt(20);
            LocalDate expected = LocalDate.ofEpochDay(date);
            assertEquals(expected, LocalDate.of(Days.year(date), Days.month(date), Days.dayOfMonth(date)));
            assertEquals(expected.getDayOfWeek().getValue(), Days.dayOfWeek(date));
            assertEquals(expected.getDayOfYear(), Days.dayOfYear(date));
            assertEquals(date, Days.of(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()));
        }
    }

    @Test
    void clocksChangeAsJavasDo() {
        for (String name : List.of("Europe/Oslo", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia")) {
            ZoneId zone = ZoneId.of(name);
            var clock = new ZoneClock(zone);
            for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
                for (long shift = -100_800; shift <= 100_800; shift += 1800) {
                    Instant instant = change.getInstant().plusSeconds(shift);
                    LocalDateTime local = change.getDateTimeBefore().plusSeconds(shift);
                    assertEquals(
                            zone.getRules().getOffset(instant).getTotalSeconds() * 1_000_000L,
                            clock.offsetAt(instant.getEpochSecond() * 1_000_000));
                    assertEquals(
                            local.atZone(zone).withLaterOffsetAtOverlap().toEpochSecond() * 1_000_000,
                            clock.toInstant(local.toEpochSecond(ZoneOffset.UTC) * 1_000_000),
                            local + " in " + name);
                }
            }
        }
    }

    @Test
    void realsHaveTheFewestDigitsThatReadBack() {
        var reals = new ShortestReals();
        for (int round = 0; round < 100_000; round++) {
            double size = Math.pow(10, random.nextInt(-12, 20));
            double value = round % 3 == 0
                    ? random.nextInt(1, 100_000) / size
                    : round % 3 == 1 ? random.nextDouble() * size : Math.scalb(1.0, round % 200 - 100);
            assertEquals(
                    digitsOf(NumberOutput.toString(value, true)),
                    digitsOf(reals.append(new Bytes(), value, false).toString()));
            assertEquals(
                    (float) value,
                    Float.parseFloat(
                            reals.append(new Bytes(), (float) value, true).toString()));
        }
    }

    private static BigDecimal digitsOf(String number) {
        return new BigDecimal(number).stripTrailingZeros();
    }

    @Test
    void decimalsBecomeTheNearestDouble() {
        for (int round = 0; round < 50_000; round++) {
            BigInteger unscaled = LongDecimals.toBigInteger(random.nextLong(), random.nextLong())
                    .shiftRight(random.nextInt(128));
            int scale = round % 2 == 0 ? random.nextInt(3) : random.nextInt(39);
            assertEquals(
                    Double.parseDouble(unscaled + "e-" + scale),
                    FixedDecimals.toDouble(unscaled.shiftRight(64).longValue(), unscaled.longValue(), scale));
        }
    }

    @Test
    void decimalsRoundAndPrintAsBigDecimalsDo() {
        for (int round = 0; round < 20_000; round++) {
            var value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(22));
            Type type = Type.decimal(38, random.nextInt(19));
            Bytes text = Bytes.of(value.toPlainString());
            Bytes parsed = FixedDecimals.parseLong(text.array(), 0, text.length(), type, new Bytes());
            assertEquals(
                    value.setScale(type.scale(), RoundingMode.HALF_UP).toPlainString(),
                    FixedDecimals.append(new Bytes(), parsed.array(), 0, type).toString());
        }
    }
}
