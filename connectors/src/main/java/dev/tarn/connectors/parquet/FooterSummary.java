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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** What a footer says of a file's size and of its columns' values. Only estimates depend on it. */
final class FooterSummary {
    private static final int MOST_GROUPS_SAMPLED = 8;

    private final Footer footer;
    private final long rows;
    private final List<RowGroup> sample;

    FooterSummary(Footer footer) {
        this.footer = footer;
        List<Footer.Group> groups = footer.groups();
        rows = groups.stream().mapToLong(group -> Math.max(0, group.rows())).sum();
        sample = Samples.evenlySpaced(groups, MOST_GROUPS_SAMPLED).stream()
                .map(group -> Footer.decodeGroup(group.encoded()))
                .toList();
    }

    FileStatistics of(List<Field> fields, Format.Named format) throws IOException {
        Shape.Struct root = footer.shape();
        Map<Integer, Double> distinct = new HashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            if (root.of(fields.get(index), format).orElse(root) instanceof Shape.Leaf leaf) {
                double values = Math.min(valuesInRange(leaf), valuesCounted(leaf));
                if (Double.isFinite(values)) {
                    distinct.put(index, Math.max(1, Math.min((double) rows, values)));
                }
            }
        }
        return new FileStatistics(rows, distinct);
    }

    /** Empty unless each of the sample's groups has statistics of which the test holds. */
    private List<Statistics> statisticsOf(Shape.Leaf leaf, Predicate<Statistics> test) {
        List<Statistics> found = sample.stream()
                .flatMap(group -> Stream.ofNullable(Footer.chunkOf(group, leaf).getMeta_data()))
                .flatMap(chunk -> Stream.ofNullable(chunk.getStatistics()))
                .filter(test)
                .toList();
        return found.size() == sample.size() ? found : List.of();
    }

    /** An integer has no more values than lie between its least and its greatest. */
    private double valuesInRange(Shape.Leaf leaf) {
        int width = leaf.type().width();
        boolean isInteger = leaf.type().physical() == Type.INT32 || leaf.type().physical() == Type.INT64;
        DoubleSummaryStatistics ends = statisticsOf(
                        leaf,
                        chunk -> isInteger
                                && chunk.isSetMin_value()
                                && chunk.getMin_value().length == width
                                && chunk.isSetMax_value()
                                && chunk.getMax_value().length == width)
                .stream()
                .flatMap(chunk -> Stream.of(chunk.getMin_value(), chunk.getMax_value()))
                .mapToDouble(plain -> width == Long.BYTES ? Words.getLong(plain, 0) : Words.getInt(plain, 0))
                .summaryStatistics();
        return ends.getCount() == 0 ? Double.POSITIVE_INFINITY : ends.getMax() - ends.getMin() + 1;
    }

    /** Some writers count each group's values. Groups in which they repeat much are taken to have the same ones. */
    private double valuesCounted(Shape.Leaf leaf) {
        double most = statisticsOf(leaf, Statistics::isSetDistinct_count).stream()
                .mapToDouble(Statistics::getDistinct_count)
                .max()
                .orElse(Double.POSITIVE_INFINITY);
        return footer.groups().size() == 1
                        || 10 * most
                                < sample.stream()
                                        .mapToLong(RowGroup::getNum_rows)
                                        .max()
                                        .orElse(0)
                ? most
                : Double.POSITIVE_INFINITY;
    }
}
