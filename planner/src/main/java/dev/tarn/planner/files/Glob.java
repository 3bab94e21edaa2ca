package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * SQL's patterns: {@code *} and {@code ?} within a name, {@code [a-c]} and {@code [!a-c]} for a character, and {@code **} for
 * any folders. All else stands for itself.
 */
public final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("\\*++|\\?|\\[(!?+)([^/][^\\]/]*+)]");
    private static final String ANY_FOLDERS = "**";

    private Glob() {}

    /** A web server lists nothing, and a question mark starts its query. */
    public static boolean isGlob(String path) {
        return !Location.Remote.isWeb(path) && WILDCARD.matcher(path).find();
    }

    /** The path must be a glob. */
    public static FilePattern parse(String glob) {
        String path = glob.replace('\\', '/');
        int end = path.lastIndexOf(
                        '/',
                        WILDCARD.matcher(path)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .start())
                + 1;
        return pattern(glob.substring(0, end), path.substring(end));
    }

    public static FilePattern allUnder(String folder) {
        return pattern(folder, ANY_FOLDERS);
    }

    private static FilePattern pattern(String fixedStart, String rest) {
        List<FilePattern.Segment> segments = new ArrayList<>();
        boolean atAnyDepth = false;
        for (String step : StringUtils.split(rest, '/')) {
            if (!step.equals(ANY_FOLDERS)) {
                segments.add(segment(step, atAnyDepth));
            }
            atAnyDepth = step.equals(ANY_FOLDERS);
        }
        if (rest.endsWith("/") || atAnyDepth) {
            segments.add(segment("*", true));
        }
        return new FilePattern(fixedStart, rest, segments);
    }

    private static FilePattern.Segment segment(String step, boolean atAnyDepth) {
        var regex = new StringBuilder();
        Matcher wildcard = WILDCARD.matcher(step);
        int done = 0;
        while (wildcard.find()) {
            regex.append(Pattern.quote(step.substring(done, wildcard.start()))).append(regexOf(wildcard, step));
            done = wildcard.end();
        }
        String prefix = WILDCARD.split(step, 2)[0];
        // A marker such as _SUCCESS has no extension, so a name that has the one that is asked for is data.
        boolean spellsEnd = done < step.length();
        return new FilePattern.Segment(
                step,
                prefix,
                Pattern.compile(regex + Pattern.quote(step.substring(done)), Pattern.DOTALL),
                List.of(),
                name -> prefix.isEmpty() && (name.startsWith(".") || (!spellsEnd && Place.isApartFromData(name))),
                atAnyDepth);
    }

    private static String regexOf(MatchResult wildcard, String step) {
        String members = wildcard.group(2);
        if (members == null) {

            return wildcard.group().equals("?") ? "." : ".*";
        }
        var set = new StringBuilder();
        int[] characters = members.codePoints().toArray();
        int index = 0;
        while (index < characters.length) {
            boolean isRange = index + 2 < characters.length && characters[index + 1] == '-';
            int last = characters[isRange ? index + 2 : index];
            if (last < characters[index]) {
                throw JobFailure.user(
                        "A range in " + step + " runs backwards.", "Put its first character first, as in [a-z].");
            }
            set.append("\\x{%x}-\\x{%x}".formatted(characters[index], last));
            index += isRange ? 3 : 1;
        }
        return "[" + (wildcard.group(1).isEmpty() ? "" : "^") + set + "]";
    }
}
