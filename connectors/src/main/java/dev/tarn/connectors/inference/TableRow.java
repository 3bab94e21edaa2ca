package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.HeaderSearch;
import dev.tarn.core.file.TableOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A row of text or of a sheet that is not a blank line.
 *
 * @param line counted from 0
 * @param text as a reader would compare it with {@link TableOptions#skipLines}
 * @param cells without their quotes and outer spaces
 * @param followsGap whether a blank line or an empty row comes just before it
 */
public record TableRow(long line, String text, List<String> cells, boolean followsGap) {
    private static final List<String> COMMENT_STARTS = List.of("#", "//");
    private static final Pattern NOTE = Pattern.compile("\\p{L}[\\p{L} ]{1,30}(: |：)|(\\S+ +){4}\\S");

    /** Gives a file's rows in turn. */
    public interface Source {
        Optional<TableRow> next() throws IOException;

        /** Once it has given its last row, whether the file has more. */
        boolean isCutShort();

        /** Whether R might have written it, which gives the column of the rows' names no name in the header. */
        default boolean mayHaveRowNames() {
            return false;
        }
    }

    int filled() {
        int count = 0;
        for (String cell : cells) {
            count += cell.isEmpty() ? 0 : 1;
        }
        return count;
    }

    int filledWidth() {
        return HeaderSearch.filledWidth(cells);
    }

    /** Whether it is one field of several words. Chinese and Japanese part those by marks, and not by spaces. */
    boolean isPhrase() {
        return cells.size() == 1 && text.strip().chars().anyMatch(next -> " ：，。、".indexOf(next) >= 0);
    }

    /** Whether a cell has several words, or a label's colon. */
    boolean hasWords() {
        return cells.stream().anyMatch(cell -> cell.chars().anyMatch(next -> " :：，。、".indexOf(next) >= 0));
    }

    /** Whether it starts as only a note would: with a label and a colon, or with a sentence. */
    boolean readsAsNote() {
        return cells.stream()
                .filter(cell -> !cell.isEmpty())
                .limit(1)
                .anyMatch(cell -> NOTE.matcher(cell).lookingAt());
    }

    /** What would make it a comment. */
    Optional<String> commentStart() {
        return text.startsWith("#") || text.startsWith("/")
                ? COMMENT_STARTS.stream().filter(text::startsWith).findFirst()
                : Optional.empty();
    }
}
