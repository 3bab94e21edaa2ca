package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Scan;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Tells from a row group's statistics whether any of its rows can be within an extract's bounds. */
final class GroupFilter {
    private final Scan scan;
    private final List<Shape> shapes;
    private final Format.Named format;

    /** There is a shape for each declared field. */
    GroupFilter(Scan scan, List<Shape> shapes, Format.Named format) {
        this.scan = scan;
        this.shapes = shapes;
        this.format = format;
    }

    boolean mayMatch(RowGroup group) {
        return mayPass(scan.plan().bounds(), group)
                && scan.reporter().bounds().stream().allMatch(bound -> mayPass(bound.toExpr(), group));
    }

    private boolean mayPass(Expr bounds, RowGroup group) {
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
        ColumnMetaData chunk = Footer.chunkOf(group, leaf).getMeta_data();
        if (chunk == null
                || !chunk.isSetStatistics()
                || !keepsOrder(leaf.type(), column.type().kind())) {
            return true;
        }
        Statistics statistics = chunk.getStatistics();
        // The older fields are in a signed order, which is right only for some types.
        boolean current = statistics.isSetMin_value();
        boolean signed = !leaf.type().isBytes()
                && leaf.type().kind() != Kind.UINT
                && leaf.type().kind() != Kind.ULONG;
        byte[] storedLeast = current ? statistics.getMin_value() : signed ? statistics.getMin() : null;
        if (leaf.type().mayReorderFrom(storedLeast)) {
            return true;
        }
        Optional<Expr.Constant> least = valueOf(storedLeast, leaf, column);
        Optional<Expr.Constant> greatest =
                valueOf(current ? statistics.getMax_value() : signed ? statistics.getMax() : null, leaf, column);
        boolean allNull = statistics.isSetNull_count() && statistics.getNull_count() == chunk.getNum_values();
        return test.operands().stream()
                .skip(1)
                .map(Expr.Constant.class::cast)
                .anyMatch(wanted -> wanted.absent()
                        ? !statistics.isSetNull_count() || statistics.getNull_count() != 0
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
        try (Workspace scope = scan.workspace().nested()) {
            Column value = scope.newColumn(column.type(), 1);
            leaf.type()
                    .convert(new Bytes().append(plain).array(), 0, plain.length, new Converter(value, format, scope));
            return Optional.of(Constants.read(value, 0));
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
