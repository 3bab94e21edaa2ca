package dev.tarn.connectors.text;

import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Scan;
import dev.tarn.core.plan.Plan;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Where an extract's columns are in one text file.
 *
 * @param width how many fields each row has
 * @param positions the field that holds each declared column, or {@link HeaderSearch#ABSENT}
 * @param skipRows how many rows come before the data
 * @param header as it is written
 * @param names of all its fields, or none without a header
 * @param titleRows the rows above the header that hold anything, and that the script did not ask to skip
 * @param usualFields how many the first row has, with the empty ones that its trailing delimiters start
 */
record TextColumns(
        TextFormat format,
        int width,
        List<Integer> positions,
        int skipRows,
        Optional<String> header,
        List<String> names,
        int titleRows,
        boolean hasTrailingDelimiters,
        int usualFields) {
    static TextColumns inOrder(TextFormat format, int width, int skipRows) {
        return new TextColumns(
                format, width, Plan.leading(width), skipRows, Optional.empty(), List.of(), 0, false, width);
    }

    static TextColumns of(TextFormat format, Scan scan) throws IOException {
        Plan.Extract plan = scan.plan();
        if (plan.options().header() == ReadOptions.Header.NONE) {
            return inOrder(format, plan.fields().size(), plan.options().skipRows());
        }
        return new HeaderFinder(plan, scan.source()).find(format);
    }
}
