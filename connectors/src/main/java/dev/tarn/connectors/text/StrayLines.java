package dev.tarn.connectors.text;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.TableOptions;

/** What readers say of the {@link TableOptions#strayLines}. */
public final class StrayLines {
    /** Completes "the row …". */
    public static final String CAUSE = "seems to be no data, but a total, a note or the like";

    public static final Wording FIX = Wording.of(
            "Leave it out with the option ",
            option("skipLastNRows"),
            ", comment or ",
            option("skipLines"),
            ". ",
            Terms.SET_ROWS_ASIDE,
            " To keep it, ",
            Terms.GUESS_NOTHING,
            ".");

    private StrayLines() {}
}
