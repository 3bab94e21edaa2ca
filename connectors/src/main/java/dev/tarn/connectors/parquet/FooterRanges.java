package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds up the extremes of the row groups of a file that Tarn wrote, whose stored numbers are thus the columns' own bits. */
record FooterRanges(Footer footer) {
    Map<String, ValueRange> of(List<Field> fields) {
        Map<String, ValueRange> ranges = new LinkedHashMap<>();
        for (Field field : fields) {
            if (ValueRange.suits(field.type().kind())
                    && footer.shape().field(field.name()).orElse(null) instanceof Shape.Leaf leaf) {
                rangeOf(leaf, field).ifPresent(range -> ranges.put(field.name(), range));
            }
        }
        return ranges;
    }

    private Optional<ValueRange> rangeOf(Shape.Leaf leaf, Field field) {
        if (leaf.type().isBytes() != (field.type().kind() == Kind.STRING)) {
            return Optional.empty();
        }
        List<Chunk> chunks =
                footer.groups().stream().map(group -> group.chunkOf(leaf)).toList();
        boolean hasNulls = chunks.stream().anyMatch(chunk -> chunk.nulls != 0);
        List<ValueRange> ranges = new ArrayList<>();
        for (Chunk chunk : chunks) {
            if (chunk.least != null && chunk.greatest != null) {
                ranges.add(new ValueRange(valueOf(chunk.least, field), valueOf(chunk.greatest, field), hasNulls));
            } else if (chunk.nulls != chunk.entries) {
                return Optional.empty();
            }
        }
        return ranges.stream().reduce(ValueRange::with);
    }

    private static Expr.Constant valueOf(byte[] plain, Field field) {
        if (field.type().kind() == Kind.STRING) {
            return Expr.Constant.of(new String(plain, UTF_8));
        }
        long bits = plain.length == Long.BYTES ? Words.getLong(plain, 0) : Words.getInt(plain, 0);
        return new Expr.Constant(field.type(), false, bits, "");
    }
}
