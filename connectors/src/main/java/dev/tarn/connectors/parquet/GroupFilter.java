package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Scan;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from a row group's statistics whether any of its rows can be within an extract's bounds. */
final class GroupFilter {
    private final Scan scan;
    private final List<Shape> shapes;
    private final Format.Named format;
    private final Map<Expr.Input, Converter> converters = new HashMap<>();

    /** There is a shape for each declared field. */
    GroupFilter(Scan scan, List<Shape> shapes, Format.Named format) {
        this.scan = scan;
        this.shapes = shapes;
        this.format = format;
    }

    boolean mayMatch(Group group) {
        return mayPass(scan.plan().bounds(), group)
                && scan.reporter().bounds().stream().allMatch(bound -> mayPass(bound.toExpr(), group));
    }

    private boolean mayPass(Expr bounds, Group group) {
        if (!(bounds instanceof Expr.Apply test)) {
            return true;
        }
        if (test.op() == Op.AND || test.op() == Op.OR) {
            Stream<Boolean> parts = test.operands().stream().map(part -> mayPass(part, group));
            return test.op() == Op.AND ? parts.allMatch(passes -> passes) : parts.anyMatch(passes -> passes);
        }
        var column = (Expr.Input) test.operand(0);
        if (!(shapes.get(column.index()) instanceof Shape.Leaf leaf)) {
            return true;
        }
        if (!keepsOrder(leaf.type(), column.type().kind())) {
            return true;
        }
        Chunk chunk = group.chunkOf(leaf);
        boolean current = chunk.least != null;
        boolean signed = !leaf.type().isBytes()
                && leaf.type().kind() != Kind.UINT
                && leaf.type().kind() != Kind.ULONG;
        byte[] storedLeast = current ? chunk.least : signed ? chunk.signedLeast : null;
        if (leaf.type().mayReorderFrom(storedLeast)) {
            return true;
        }
        Optional<Expr.Constant> least = valueOf(storedLeast, leaf, column);
        Optional<Expr.Constant> greatest =
                valueOf(current ? chunk.greatest : signed ? chunk.signedGreatest : null, leaf, column);
        boolean allNull = chunk.nulls != Chunk.UNKNOWN && chunk.nulls == chunk.entries;
        return test.operands().stream()
                .skip(1)
                .map(Expr.Constant.class::cast)
                .anyMatch(wanted -> wanted.absent()
                        ? chunk.nulls != 0
                        : !allNull
                                && mayCompare(
                                        test.op(),
                                        least.flatMap(end -> compare(end, wanted)),
                                        greatest.flatMap(end -> compare(end, wanted))));
    }

    /** Is given how the least and the greatest value compare with the constant, where that is known. */
    private static boolean mayCompare(Op op, Optional<Integer> least, Optional<Integer> greatest) {
        int low = least.orElse(-1);
        int high = greatest.orElse(1);
        return switch (op) {
            case LESS -> low < 0;
            case LESS_OR_EQUAL -> low <= 0;
            case GREATER -> high > 0;
            case GREATER_OR_EQUAL -> high >= 0;
            default -> low <= 0 && high >= 0;
        };
    }

    /** Whether converting to the declared kind leaves the values in the order of the statistics. */
    private boolean keepsOrder(StoredType stored, Kind declared) {
        if (declared == Kind.STRING) {
            return stored.kind() == Kind.STRING;
        }
        if (declared.isFixedDecimal()) {
            return stored.kind() == Kind.DECIMAL || stored.kind().isIntegral();
        }
        if (declared.isOnlyInSql()) {
            return declared == stored.sqlType().kind() && !stored.isBytes();
        }
        return declared == Kind.DATE_TIME
                ? !stored.isBytes() && (stored.kind() == Kind.DATE_TIME || ExactValues.areWanted(format))
                : declared.isNumeric() && declared != Kind.CHAR && stored.kind().isNumeric();
    }

    private Optional<Expr.Constant> valueOf(byte @Nullable [] plain, Shape.Leaf leaf, Expr.Input column) {
        if (plain == null
                || (leaf.type().width() > 0 && plain.length != leaf.type().width())) {
            return Optional.empty();
        }
        Converter value = converters.computeIfAbsent(
                column, first -> new Converter(new Column(first.type(), 1), format, scan.workspace()));
        try {
            leaf.type().convert(new Bytes(plain.length).append(plain).array(), 0, plain.length, value.at(0));
            return Optional.of(Constants.read(value.column(), 0));
        } catch (Mismatch outOfRange) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> compare(Expr.Constant stored, Expr.Constant wanted) {
        if (stored.type().kind() == Kind.STRING) {
            return Optional.of(Arrays.compareUnsigned(
                    stored.text().getBytes(UTF_8), wanted.text().getBytes(UTF_8)));
        }
        return numberOf(stored).flatMap(left -> numberOf(wanted).map(left::compareTo));
    }

    /** Empty for NaN and the infinities. SQL's decimals are compared at one scale, so they are left unscaled. */
    private static Optional<BigDecimal> numberOf(Expr.Constant constant) {
        long bits = constant.bits();
        return switch (constant.type().kind()) {
            case DATE_TIME -> Optional.of(BigDecimal.valueOf(DateTimes.ticksOf(bits)));
            case DECIMAL -> Optional.ofNullable((BigDecimal) Boxing.valueOf(constant));
            case LONG_DECIMAL ->
                Optional.of(new BigDecimal(
                        LongDecimals.decode(Constants.bytesOf(constant).array(), 0)));
            case ULONG -> Optional.of(new BigDecimal(Long.toUnsignedString(bits)));
            case FLOAT, DOUBLE ->
                Optional.ofNullable((Number) Boxing.valueOf(constant))
                        .map(Number::doubleValue)
                        .filter(Double::isFinite)
                        .map(BigDecimal::new);
            default -> Optional.of(BigDecimal.valueOf(bits));
        };
    }
}
