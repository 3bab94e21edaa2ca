package dev.tarn.connectors.text;

import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.format.Utf8Input;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a text file's header, and the delimiter that it shows. */
final class HeaderFinder {
    private final Plan.Extract plan;
    private final FileSource source;
    private final HeaderSearch search;

    /** How the file would be read by the header that is closest so far. */
    private Optional<TextColumns> closest = Optional.empty();

    HeaderFinder(Plan.Extract plan, FileSource source) {
        this.plan = plan;
        this.source = source;
        search = new HeaderSearch(plan.fields(), plan);
    }

    /** Throws {@link UnreadableFile} if there is no such row. */
    TextColumns find(TextFormat format) throws IOException {
        for (String delimiter : delimiters(format)) {
            try (InputStream start = source.openStart()) {
                Optional<TextColumns> found = findIn(
                        Utf8Input.of(start, format.charset()).stream(),
                        format.with(format.dialect().withDelimiter(delimiter)));
                if (found.isPresent()) {
                    return found.orElseThrow();
                }
            }
        }
        return closest.orElseThrow(() -> search.notFound("the file"));
    }

    private List<String> delimiters(TextFormat format) {
        boolean any = plan.options().header() == ReadOptions.Header.WITH_ANY_DELIMITER;
        return Stream.concat(Stream.of(format.delimiter()), any ? LooseRows.COMMON_DELIMITERS.stream() : Stream.empty())
                .distinct()
                .toList();
    }

    private Optional<TextColumns> findIn(InputStream head, TextFormat format) throws IOException {
        var rows = new RowsAhead(new LooseRows(head, format.dialect()));
        int skipped = plan.options().skipRows();
        int titles = 0;
        for (int row = 0, tried = 0; tried <= HeaderSearch.MOST_TITLE_ROWS; row++) {
            Optional<LooseRows.Row> next = rows.next();
            if (next.isEmpty()) {
                // A file without text has no rows, so it needs no header.
                return titles == 0
                        ? Optional.of(TextColumns.inOrder(format, plan.fields().size(), row))
                        : Optional.empty();
            }
            List<String> names = row < skipped
                    ? List.of()
                    : next.orElseThrow().fields().stream()
                            .map(format.dialect()::bare)
                            .toList();
            names = lacksRowNames(names, rows, format) ? HeaderSearch.afterRowNames(names) : names;
            Optional<HeaderSearch.Match> match = search.matchOf(names);
            if (match.isPresent()) {
                closest = Optional.of(columnsUnder(
                        next.orElseThrow(),
                        names,
                        match.orElseThrow(),
                        rows.peek(candidate -> isData(candidate, format)),
                        format,
                        row,
                        titles));
                if (match.orElseThrow().isCertain()) {
                    return closest;
                }
            }
            titles += String.join("", names).isEmpty() ? 0 : 1;
            tried += row < skipped || isComment(next.orElseThrow(), format) ? 0 : 1;
        }
        return Optional.empty();
    }

    private boolean lacksRowNames(List<String> names, RowsAhead rows, TextFormat format) throws IOException {
        return plan.fields().get(0).name().equals(HeaderSearch.ROW_NAMES)
                && !names.isEmpty()
                && !HeaderSearch.hasRowNames(names)
                && rows.peek(row -> isData(row, format))
                        .filter(row -> row.fields().size() == names.size() + 1
                                && !row.fields().get(names.size()).isBlank())
                        .isPresent();
    }

    private static boolean isComment(LooseRows.Row row, TextFormat format) {
        return !format.dialect().comment().isEmpty()
                && row.text().startsWith(format.dialect().comment());
    }

    private boolean isData(LooseRows.Row row, TextFormat format) {
        return !row.text().isBlank()
                && !isComment(row, format)
                && !plan.options().table().skipLines().contains(row.text());
    }

    /** The first row shows whether a delimiter ends each, and whether one that ends the header starts a field. */
    private TextColumns columnsUnder(
            LooseRows.Row header,
            List<String> names,
            HeaderSearch.Match match,
            Optional<LooseRows.Row> first,
            TextFormat format,
            int row,
            int titles)
            throws UnreadableFile {
        if (names.size() > Limits.COLUMNS) {
            throw new UnreadableFile(
                    String.format(Locale.ROOT, "its header has more columns than the limit of %,d", Limits.COLUMNS),
                    "Read each line as one string, with a delimiter that does not occur, and split that.");
        }
        List<String> fields = first.map(LooseRows.Row::fields).orElse(names);
        int needed = Math.max(HeaderSearch.filledWidth(names), Collections.max(match.positions()) + 1);
        int width = Math.max(needed, fields.size() >= needed ? Math.min(names.size(), fields.size()) : names.size());
        boolean trails = width < names.size()
                || (fields.size() > width
                        && String.join("", fields.subList(width, fields.size())).isBlank());
        return new TextColumns(
                format,
                width,
                match.positions(),
                row + 1,
                Optional.of(header.text()),
                names,
                titles,
                trails,
                trails ? Math.max(width, fields.size()) : width);
    }

    /** Rows that can be looked at before their turn. */
    private static final class RowsAhead {
        private final LooseRows rows;
        private final Deque<LooseRows.Row> ahead = new ArrayDeque<>();

        RowsAhead(LooseRows rows) {
            this.rows = rows;
        }

        Optional<LooseRows.Row> next() throws IOException {
            return ahead.isEmpty() ? rows.next() : Optional.of(ahead.remove());
        }

        Optional<LooseRows.Row> peek(Predicate<LooseRows.Row> wanted) throws IOException {
            while (ahead.size() < HeaderSearch.MOST_TITLE_ROWS
                    && ahead.stream().noneMatch(wanted)
                    && rows.next().map(ahead::add).isPresent()) {
                // Each round takes one more row.
            }
            return ahead.stream().filter(wanted).findFirst();
        }
    }
}
