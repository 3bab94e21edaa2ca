package dev.tarn.engine.commit;

import dev.tarn.core.store.Location;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.segment.Placement;
import dev.tarn.planner.files.Place;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a folder that have a number of seven digits between a prefix and a suffix. */
record NumberedParts(Location folder, String prefix, String suffix) {
    private static final int DIGITS = 7;
    private static final String NUMBER = "[0-9]{" + DIGITS + "}";
    private static final Pattern BEFORE_NUMBER = Pattern.compile("(?=" + NUMBER + ")");

    String name(int number) {
        return prefix + Placement.partNumber(number) + suffix;
    }

    boolean has(String name) {
        String middle = middleOf(name);
        return middle != null && middle.matches(NUMBER);
    }

    /** With the links in a local folder's path followed. */
    NumberedParts real() throws IOException {
        return folder instanceof Location.Local local
                ? new NumberedParts(new Location.Local(Locations.real(local.path())), prefix, suffix)
                : this;
    }

    /** Whether a wildcard in the number's place would read it. */
    boolean isReadWith(String name) {
        return middleOf(name) != null;
    }

    static Stream<NumberedParts> thatMayHave(Location folder, String name) {
        return BEFORE_NUMBER
                .matcher(name)
                .results()
                .map(number -> new NumberedParts(
                        folder, name.substring(0, number.start()), name.substring(number.start() + DIGITS)));
    }

    private @Nullable String middleOf(String name) {
        boolean matches =
                name.length() >= prefix.length() + suffix.length() && name.startsWith(prefix) && name.endsWith(suffix);
        return matches && !(prefix.isEmpty() && Place.isHidden(name))
                ? name.substring(prefix.length(), name.length() - suffix.length())
                : null;
    }
}
