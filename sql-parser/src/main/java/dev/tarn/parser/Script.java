package dev.tarn.parser;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A script's text, and the name by which messages refer to it. */
public record Script(String name, String text) {
    private static final int EXCERPT_MARGIN = 100;
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    public Script {
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** A line and a column, both counted from 1. */
    public record Place(int line, int column) {}

    public Place placeOf(Span span) {
        int start = charIndex(span.start());
        int lineStart = lineStart(start);
        int line = (int) text.substring(0, lineStart).lines().count() + 1;
        return new Place(line, text.codePointCount(lineStart, start) + 1);
    }

    /** The character there, or the nearest that there is. */
    public Span spanAt(Place place) {
        int lineStart = LINE_BREAK
                .matcher(text)
                .results()
                .limit(Math.max(0, place.line() - 1))
                .mapToInt(MatchResult::end)
                .max()
                .orElse(0);
        int start = text.codePointCount(0, Math.min(text.length(), lineStart + Math.max(0, place.column() - 1)));
        return new Span(start, start + 1);
    }

    /** The line on which the span starts, and a second line that marks the span. */
    public String excerpt(Span span) {
        int start = charIndex(span.start());
        String before = text.substring(Math.max(lineStart(start), start - EXCERPT_MARGIN), start)
                .stripLeading()
                .replace('\t', ' ');
        String rest = text.substring(start, Math.min(text.length(), start + EXCERPT_MARGIN))
                .lines()
                .findFirst()
                .orElse("");
        int marked = Math.max(1, Math.min(span.end() - span.start(), rest.length()));
        return "    " + before + rest.stripTrailing() + "\n    " + " ".repeat(before.codePointCount(0, before.length()))
                + "^".repeat(marked);
    }

    private int charIndex(int codePoints) {
        return text.offsetByCodePoints(0, codePoints);
    }

    private int lineStart(int index) {
        return Math.max(text.lastIndexOf('\n', index - 1), text.lastIndexOf('\r', index - 1)) + 1;
    }
}
