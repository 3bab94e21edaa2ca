package dev.tarn.core.type;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The type of a column or an expression. Its name is its kind's keyword, unless the kind has many types.
 *
 * @param properties of an anonymous type or a record: a name for each of its arguments
 * @param precision of a decimal with a fixed scale, as {@code scale} is
 */
public record Type(
        Kind kind,
        String name,
        boolean nullable,
        List<Type> arguments,
        List<String> properties,
        int precision,
        int scale) {
    public static final int SHORT_DECIMAL_DIGITS = 18;
    public static final int LONG_DECIMAL_DIGITS = 38;
    public static final Type BOOL = of(Kind.BOOL);
    public static final Type INT = of(Kind.INT);
    public static final Type LONG = of(Kind.LONG);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type STRING = of(Kind.STRING);
    public static final Type STATE = of(Kind.STATE);
    public static final Type OBJECT = ofClass("object");
    public static final Type BINARY = of(Kind.BINARY);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type TIMESTAMP_TZ = of(Kind.TIMESTAMP_TZ);
    public static final Type INTERVAL = of(Kind.INTERVAL);
    public static final Type SORT_KEY = of(Kind.SORT_KEY);
    public static final Type UNKNOWN = of(Kind.UNKNOWN).orNull();

    /** An integer of 128 bits. It is held as a decimal is, but has an integer's arithmetic. */
    public static final Type HUGEINT =
            new Type(Kind.LONG_DECIMAL, "HUGEINT", false, List.of(), List.of(), LONG_DECIMAL_DIGITS, 0);

    /** The name of the class of {@code T[]}. */
    public static final String VECTOR = "Array";

    private static final String ANONYMOUS = "<anonymous>";
    private static final Set<String> TUPLES = Set.of("Tuple", "KeyValuePair", ANONYMOUS);

    public Type {
        nullable |= kind.isReference();
        arguments = List.copyOf(arguments);
        properties = List.copyOf(properties);
    }

    public Type(Kind kind, String name, boolean nullable, List<Type> arguments) {
        this(kind, name, nullable, arguments, List.of(), 0, 0);
    }

    public static Type decimal(int precision, int scale) {
        return new Type(
                precision <= SHORT_DECIMAL_DIGITS ? Kind.SHORT_DECIMAL : Kind.LONG_DECIMAL,
                "DECIMAL(" + precision + "," + scale + ")",
                false,
                List.of(),
                List.of(),
                precision,
                scale);
    }

    /** Every field can be null. Those of a row such as {@code (1, 2)} have empty names. */
    public static Type recordOf(List<Field> fields) {
        return new Type(
                Kind.RECORD,
                Kind.RECORD.keyword(),
                true,
                fields.stream().map(field -> field.type().orNull()).toList(),
                fields.stream().map(Field::name).toList(),
                0,
                0);
    }

    /** SQL's list, whose elements can always be null. */
    public static Type listOf(Type element) {
        return arrayOf(element.orNull());
    }

    /** SQL's map. */
    public static Type mapOf(Type key, Type value) {
        return of(Kind.MAP, key.orNull(), value.orNull());
    }

    /** Two with the same properties in the same order are one type. */
    public static Type anonymous(List<Field> properties) {
        return new Type(
                Kind.CLASS,
                ANONYMOUS,
                true,
                properties.stream().map(Field::type).toList(),
                properties.stream().map(Field::name).toList(),
                0,
                0);
    }

    public static Type of(Kind kind, Type... arguments) {
        return new Type(kind, kind.keyword(), false, List.of(arguments));
    }

    public static Type ofClass(String name, Type... arguments) {
        return new Type(Kind.CLASS, name, true, List.of(arguments));
    }

    /** {@code SQL.ARRAY<T>}. */
    public static Type arrayOf(Type element) {
        return of(Kind.ARRAY, element);
    }

    /** {@code T[]}. */
    public static Type vectorOf(Type element) {
        return element.equals(of(Kind.BYTE)) ? of(Kind.BINARY) : ofClass(VECTOR, element);
    }

    public Type element() {
        return arguments.get(0);
    }

    /** Of a record. */
    public List<Field> fields() {
        return IntStream.range(0, properties.size())
                .mapToObj(index -> new Field(properties.get(index), arguments.get(index)))
                .toList();
    }

    /** The same for a file, whose fields need names: those of a row are {@code element1}, {@code element2} and so on. */
    public List<Field> namedFields() {
        return IntStream.range(0, properties.size())
                .mapToObj(index -> new Field(
                        properties.get(index).isEmpty() ? "element" + (index + 1) : properties.get(index),
                        arguments.get(index)))
                .toList();
    }

    public Type withNullable(boolean mayBeNull) {
        return new Type(kind, name, mayBeNull, arguments, properties, precision, scale);
    }

    /** Whether they differ at most in whether a value can be null. */
    public boolean isLike(Type other) {
        return orNull().equals(other.orNull());
    }

    public Type withArguments(List<Type> newArguments) {
        return name.equals(VECTOR) && !newArguments.isEmpty()
                ? vectorOf(newArguments.get(0))
                : new Type(kind, name, nullable, newArguments, properties, precision, scale);
    }

    public Type orNull() {
        return withNullable(true);
    }

    public boolean isAnonymous() {
        return name.equals(ANONYMOUS);
    }

    /** Whether a value is one item of each type argument. */
    public boolean isTuple() {
        return TUPLES.contains(name);
    }

    public boolean isFunc() {
        return name.equals("Func");
    }

    public boolean holdsDecimals() {
        return kind == Kind.DECIMAL || arguments.stream().anyMatch(Type::holdsDecimals);
    }

    public boolean holdsUserTypes() {
        return kind == Kind.USER_DEFINED || arguments.stream().anyMatch(Type::holdsUserTypes);
    }

    public boolean holdsRecords() {
        return kind == Kind.RECORD || arguments.stream().anyMatch(Type::holdsRecords);
    }

    public boolean fitsColumn() {
        return kind.fitsColumn() && arguments.stream().allMatch(Type::fitsColumn);
    }

    @Override
    public String toString() {
        if (name.equals(VECTOR) && !arguments.isEmpty()) {
            return element() + "[]";
        }
        if (isAnonymous() || kind == Kind.RECORD) {
            return IntStream.range(0, arguments.size())
                    .mapToObj(index -> arguments.get(index) + " " + properties.get(index))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        String generic = arguments.isEmpty()
                ? ""
                : arguments.stream().map(Type::toString).collect(Collectors.joining(", ", "<", ">"));
        return name + generic + (nullable && !kind.isReference() ? "?" : "");
    }
}
