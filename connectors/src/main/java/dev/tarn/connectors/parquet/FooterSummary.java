package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.Samples;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.Type;

/** What a footer says of a file's size and of its columns' values. Only estimates depend on it. */
final class FooterSummary {
    private static final int MOST_GROUPS_SAMPLED = 8;

    private final Footer footer;
    private final long rows;
    private final List<Group> sample;

    FooterSummary(Footer footer) {
        this.footer = footer;
        rows = footer.groups().stream().mapToLong(Group::rows).sum();
        sample = Samples.evenlySpaced(footer.groups(), MOST_GROUPS_SAMPLED);
    }

    FileStatistics of(List<Field> fields, Format.Named format) throws IOException {
        Shape.Struct root = MappedShapes.rootOf(footer, format);
        Map<Integer, Double> distinct = new HashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            if (root.of(fields.get(index), format).orElse(root) instanceof Shape.Leaf leaf) {
                List<Chunk> chunks =
                        sample.stream().map(group -> group.chunkOf(leaf)).toList();
                double values = Math.min(valuesInRange(leaf, chunks), valuesCounted(chunks));
                if (Double.isFinite(values)) {
                    distinct.put(index, Math.max(1, Math.min((double) rows, values)));
                }
            }
        }
        return new FileStatistics(rows, distinct);
    }

    /** An integer has no more values than lie between its least and its greatest. */
    private static double valuesInRange(Shape.Leaf leaf, List<Chunk> chunks) {
        int width = leaf.type().width();
        boolean isInteger = leaf.type().physical() == Type.INT32 || leaf.type().physical() == Type.INT64;
        DoubleSummaryStatistics ends = chunks.stream()
                .flatMap(chunk -> Stream.of(chunk.least, chunk.greatest))
                .filter(plain -> isInteger && plain != null && plain.length == width)
                .mapToDouble(plain -> width == Long.BYTES ? Words.getLong(plain, 0) : Words.getInt(plain, 0))
                .summaryStatistics();
        return ends.getCount() < Math.max(1, 2 * chunks.size())
                ? Double.POSITIVE_INFINITY
                : ends.getMax() - ends.getMin() + 1;
    }

    /** Some writers count each group's values. Groups in which they repeat much are taken to have the same ones. */
    private double valuesCounted(List<Chunk> chunks) {
        double most = chunks.stream()
                .mapToDouble(chunk ->
                        chunk.distinctValues == Chunk.UNKNOWN ? Double.POSITIVE_INFINITY : chunk.distinctValues)
                .max()
                .orElse(Double.POSITIVE_INFINITY);
        return footer.groups().size() == 1
                        || 10 * most
                                < sample.stream().mapToLong(Group::rows).max().orElse(0)
                ? most
                : Double.POSITIVE_INFINITY;
    }
}
