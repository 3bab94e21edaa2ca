package dev.tarn.engine.host;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.result.ScanReport;
import dev.tarn.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Words the rows that a scan dropped and the values that it made null as warnings, since a query prints no summary. */
final class QuietLosses {
    private static final int MOST_COLUMNS = 4;
    private static final Wording USE_REJECTS =
            Wording.of("To see each with its cause, give ", Terms.REJECTS, " instead.");

    private String firstWithDrops = "";
    private String firstWithNulls = "";

    void add(ScanReport scan) {
        firstWithDrops = firstWithDrops.isEmpty() && scan.rowsDropped() > 0 ? scan.file() : firstWithDrops;
        firstWithNulls = firstWithNulls.isEmpty() && scan.valuesNulled() > 0 ? scan.file() : firstWithNulls;
    }

    List<Problem> warnings(Plan.Extract extract, long rowsDropped, long valuesNulled) {
        ReadOptions options = extract.options();
        List<Problem> warnings = new ArrayList<>();
        // A rejects file has a warning of its own.
        if (rowsDropped > 0 && (options.silent() || options.rejects().equals(ReadOptions.NOWHERE))) {
            warnings.add(Problem.user(
                    count(rowsDropped, "bad row") + " dropped, starting in " + firstWithDrops + ".", USE_REJECTS));
        }
        String markers = markersOf(extract);
        if (valuesNulled > 0 && (options.silent() || !markers.isEmpty())) {
            warnings.add(
                    Problem.user(
                            count(valuesNulled, "value") + " read as null, starting in " + firstWithNulls
                                    + (options.silent() ? "." : ": " + markers + "."),
                            options.silent()
                                    ? USE_REJECTS
                                    : Wording.of(
                                            "If such texts do mean null, list them in nullstr. To keep them, read the column as VARCHAR.")));
        }
        return warnings;
    }

    /** Those of single columns, as an inference finds them. */
    private static String markersOf(Plan.Extract extract) {
        Map<String, List<String>> markers = extract.options().table().columnNulls();
        return (extract.options().survivesBadRows() ? extract.fields() : extract.columns())
                .stream()
                        .map(Field::name)
                        .filter(name ->
                                markers.getOrDefault(name, List.of()).stream().anyMatch(text -> !text.isBlank()))
                        .limit(MOST_COLUMNS)
                        .map(name ->
                                Excerpts.list(markers.getOrDefault(name, List.of())) + " in the column '" + name + "'")
                        .collect(Collectors.joining("; "));
    }

    private static String count(long count, String noun) {
        return count == 1 ? "One " + noun + " was" : String.format(Locale.ROOT, "%,d %ss were", count, noun);
    }
}
