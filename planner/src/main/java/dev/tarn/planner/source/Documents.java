package dev.tarn.planner.source;

import dev.tarn.core.error.Excerpts;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.Place;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Leaves out the READMEs and licences that come with data, whose lines inference would take for rows. */
public final class Documents {
    private static final Pattern NEVER_DATA = Pattern.compile("(?i)(read[ _-]?me|licen[cs]e)(\\.txt)?");

    private Documents() {}

    /**
     * Looks only at the {@code candidates}. All stay if there is nothing else, and so does one such as
     * {@code notice-2019.csv} among files of its own kind.
     */
    public static List<FoundFile> leaveOut(
            List<FoundFile> files, Predicate<FoundFile> candidates, Span span, Consumer<ScriptError> warnings) {
        Predicate<FoundFile> isNamedSo =
                candidates.and(file -> Place.isDocument(file.place().name()));
        List<FoundFile> suspects = files.stream().filter(isNamedSo).toList();
        if (suspects.isEmpty() || suspects.size() == files.size()) {
            return files;
        }
        Set<String> kinds = files.stream()
                .filter(isNamedSo.negate())
                .map(Documents::extensionOf)
                .collect(Collectors.toSet());
        Predicate<FoundFile> isDocument = isNamedSo.and(file -> !kinds.contains(extensionOf(file))
                || NEVER_DATA.matcher(file.place().name()).matches());
        List<String> names =
                suspects.stream().filter(isDocument).map(FoundFile::name).toList();
        if (!names.isEmpty()) {
            warnings.accept(new ScriptError(
                    span,
                    "These files are left out, since they are documents: " + Excerpts.list(names) + ".",
                    "To read one, name it by its own path."));
        }
        return files.stream().filter(isDocument.negate()).toList();
    }

    private static String extensionOf(FoundFile file) {
        return StringUtils.substringAfterLast(file.place().name(), '.').toLowerCase(Locale.ROOT);
    }
}
