package dev.tarn.core.type;

import java.util.EnumSet;
import java.util.Set;

/** The types that a value can have, apart from their nullability and their arguments. Those that C# has go by its names. */
public enum Kind {
    BOOL("bool", 4),
    CHAR("char", 4, Character.MIN_VALUE, Character.MAX_VALUE),
    SBYTE("sbyte", 4, Byte.MIN_VALUE, Byte.MAX_VALUE),
    BYTE("byte", 4, 0, 255),
    SHORT("short", 4, Short.MIN_VALUE, Short.MAX_VALUE),
    USHORT("ushort", 4, 0, 65_535),
    INT("int", 4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    UINT("uint", 8, 0, 0xFFFF_FFFFL),
    LONG("long", 8, Long.MIN_VALUE, Long.MAX_VALUE),
    /** Its bits are unsigned, so its range goes on past {@link #greatest}. */
    ULONG("ulong", 8, 0, Long.MAX_VALUE),
    FLOAT("float", 4),
    DOUBLE("double", 8),
    DECIMAL("decimal", 0),
    DATE_TIME("DateTime", 8),
    GUID("Guid", 0),
    STRING("string", 0),
    BINARY("byte[]", 0),
    /** The elements one after another, each encoded as in a row. */
    ARRAY("SQL.ARRAY", 0),
    /** Each key and then its value, in the order of the keys. */
    MAP("SQL.MAP", 0),
    /** Rows one after another, with a value for each type argument. Scripts cannot name it. */
    ROWS("rows", 0),
    /** An unfinished aggregate, which only its own accumulator can read. */
    STATE("state", 0),
    /** An object of the .NET type that the type's name names, as its own formatter stores it. */
    USER_DEFINED("user-defined", 0),
    /** Days since 1970. */
    DATE("DATE", 4),
    /** Microseconds since midnight. */
    TIME("TIME", 8),
    /** Microseconds since 1970, on a clock of no zone. */
    TIMESTAMP("TIMESTAMP", 8),
    /** Microseconds since 1970 in UTC. */
    TIMESTAMP_TZ("TIMESTAMPTZ", 8),
    /** As {@link dev.tarn.core.scalar.Interval} encodes it. */
    INTERVAL("INTERVAL", 0),
    /** The unscaled value of a decimal whose type has its scale, and at most 18 digits. */
    SHORT_DECIMAL("DECIMAL", 8),
    /** The same for more digits, as {@link dev.tarn.core.scalar.LongDecimals} encodes it. */
    LONG_DECIMAL("DECIMAL", 0),
    /** SQL's struct: its fields one after another, each encoded as in a row. */
    RECORD("STRUCT", 0),
    /** Bytes that sort as the value that they were made from does. None is the start of another. */
    SORT_KEY("sort key", 0),
    /** SQL's NULL, where nothing gives it a type. Its column holds only nulls. */
    UNKNOWN("NULL", 4),

    // No column has these.
    ENUM("enum", 4),
    STRUCT("struct", 0),
    CLASS("class", 0),
    /** A type parameter in a member's signature. */
    VARIABLE("variable", 0),
    VOID("void", 0),
    /** The literal {@code null}, until its context gives it a type. */
    NULL("null", 0);

    private static final Set<Kind> REFERENCES =
            EnumSet.of(STRING, BINARY, ARRAY, MAP, ROWS, STATE, USER_DEFINED, RECORD, SORT_KEY, CLASS, NULL);
    private static final Set<Kind> ONLY_IN_EXPRESSIONS = EnumSet.range(ENUM, NULL);

    private final String keyword;
    private final int width;
    private final long least;
    private final long greatest;

    Kind(String keyword, int width) {
        this(keyword, width, 0, 0);
    }

    Kind(String keyword, int width, long least, long greatest) {
        this.keyword = keyword;
        this.width = width;
        this.least = least;
        this.greatest = greatest;
    }

    public String keyword() {
        return keyword;
    }

    /** Bytes in a value, or 0 where that varies. */
    public int width() {
        return width;
    }

    public long least() {
        return least;
    }

    public long greatest() {
        return greatest;
    }

    /** Of an integer. */
    public int bits() {
        return this == ULONG ? Long.SIZE : Long.bitCount(greatest - least);
    }

    public boolean isIntegral() {
        return least != greatest;
    }

    /** Whether a value is a whole number of some unit, and compares as its signed bits do. */
    public boolean comparesAsInteger() {
        return switch (this) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, SHORT_DECIMAL -> true;
            default -> isIntegral() && this != ULONG;
        };
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isNumeric() {
        return isIntegral() || isFloating() || this == DECIMAL;
    }

    public boolean isFixedDecimal() {
        return this == SHORT_DECIMAL || this == LONG_DECIMAL;
    }

    /** Whether it is a day, with or without a time, of SQL's. */
    public boolean hasSqlDate() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMP_TZ;
    }

    public boolean isOnlyInSql() {
        return compareTo(DATE) >= 0 && compareTo(UNKNOWN) <= 0;
    }

    /** Whether values can be equal and yet differ: in a decimal's scale, a DateTime's kind, or as a month and 30 days do. */
    public boolean hasEqualForms() {
        return this == DECIMAL || this == DATE_TIME || this == INTERVAL;
    }

    /** References can be null without a {@code ?}. */
    public boolean isReference() {
        return REFERENCES.contains(this);
    }

    public boolean fitsColumn() {
        return !ONLY_IN_EXPRESSIONS.contains(this);
    }

    /** Whether every value of the other numeric kind lies in this kind's range. */
    public boolean covers(Kind other) {
        if (!isIntegral()) {
            return other == this || other.isIntegral() || (this == DOUBLE && other == FLOAT);
        }
        return other == ULONG
                ? this == ULONG
                : other.isIntegral() && least <= other.least && other.greatest <= greatest;
    }
}
