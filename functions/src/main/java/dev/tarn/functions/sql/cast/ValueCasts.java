package dev.tarn.functions.sql.cast;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.value.SqlValueParser;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the conversion between two types. If it is {@code lenient}, a part of a nested value that has none becomes null. */
public record ValueCasts(ZoneId zone, boolean lenient) {

    private static final int UUID_BYTES = 16;

    /** Empty if SQL has no such cast. */
    public Optional<ValueCast> between(Type from, Type to) {
        if (from.isLike(to) || from.kind() == Kind.UNKNOWN) {
            return Optional.of(ValueCasts::copy);
        }
        if (to.kind() == Kind.STRING) {
            return Optional.of(toText(from));
        }
        if (from.kind() == Kind.STRING) {
            return Optional.of(fromText(to));
        }
        if (NumberCasts.takes(from) && NumberCasts.takes(to)) {
            return Optional.of(NumberCasts.between(from, to));
        }
        if (!from.arguments().isEmpty()) {
            return NestedCast.between(from, to, this);
        }
        if (EnumSet.of(from.kind(), to.kind()).equals(EnumSet.of(Kind.GUID, Kind.BINARY))) {
            return Optional.of(ValueCasts::copyUuid);
        }
        return Optional.ofNullable(betweenMoments(from.kind(), to.kind())).map(ValueCast::ofBits);
    }

    private static long copy(long bits, Bytes bytes, Bytes target) {
        target.append(bytes);
        return bits;
    }

    private static long copyUuid(long bits, Bytes bytes, Bytes target) {
        if (bytes.length() != UUID_BYTES) {
            throw BadValue.notA(Kind.GUID);
        }
        return copy(bits, bytes, target);
    }

    private ValueCast toText(Type from) {
        var formatter = new SqlFormatter(from, zone);
        return from.kind().width() == 0
                ? (bits, bytes, target) -> formatter.append(bytes, target).length()
                : (bits, bytes, target) -> formatter.append(bits, target).length();
    }

    private ValueCast fromText(Type to) {
        var parser = new SqlValueParser(to, zone, lenient);
        return to.kind().width() == 0
                ? (bits, text, target) -> parser.parseBytes(text.array(), 0, text.length(), target)
                        .length()
                : (bits, text, target) -> parser.parseBits(text.array(), 0, text.length());
    }

    /** Each goes by way of the wall clock. */
    private @Nullable LongUnaryOperator betweenMoments(Kind from, Kind to) {
        var clock = new ZoneClock(zone);
        LongUnaryOperator toLocal = switch (from) {
            case DATE -> to == Kind.TIME ? null : ValueCasts::midnightOf;
            case TIMESTAMP -> micros -> micros;
            case TIMESTAMP_TZ -> clock::toLocal;
            default -> null;
        };
        LongUnaryOperator finite = toLocal == null
                ? null
                : switch (to) {
                    case DATE -> micros -> Days.of(toLocal.applyAsLong(micros));
                    case TIME -> micros -> Days.timeOfDay(toLocal.applyAsLong(micros));
                    case TIMESTAMP -> toLocal;
                    case TIMESTAMP_TZ -> bits -> clock.toInstant(toLocal.applyAsLong(bits));
                    default -> null;
                };
        return finite == null
                ? null
                : bits -> Days.isInfinite(bits, from == Kind.DATE) ? infinityOf(to, bits) : finite.applyAsLong(bits);
    }

    private static long infinityOf(Kind kind, long sign) {
        if (kind == Kind.TIME) {
            throw BadValue.outOfRange(kind);
        }
        return Long.signum(sign) * Days.infinity(kind == Kind.DATE);
    }

    private static long midnightOf(long date) {
        if (Math.abs(date) > Long.MAX_VALUE / Days.MICROS_PER_DAY) {
            throw BadValue.outOfRange(Kind.TIMESTAMP);
        }
        return date * Days.MICROS_PER_DAY;
    }
}
