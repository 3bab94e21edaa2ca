package dev.tarn.parser;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** A script, its Java code and the stored definitions that it uses, laid end to end so that a span says which of them it is in. */
public final class Scripts {
    private final TreeMap<Integer, Script> byOrigin = new TreeMap<>();
    private final Map<Script, ScriptParser.Result> parsed = new HashMap<>();
    private final Map<Script, Integer> origins = new HashMap<>();
    private int end;

    /** A span within its own script. */
    public record Located(Script script, Span span) {}

    /** Returns where its spans count from. */
    public int add(Script text) {
        int origin = end;
        byOrigin.put(origin, text);
        end += text.text().length() + 1;
        return origin;
    }

    /** As {@link #add}, except that a text which comes again keeps its place. */
    public int originOf(Script script) {
        return origins.computeIfAbsent(script, this::add);
    }

    public ScriptParser.Result parse(Script script) {
        return parsed.computeIfAbsent(script, unused -> ScriptParser.parse(script, originOf(script)));
    }

    public Located locate(Span span) {
        Map.Entry<Integer, Script> found = requireNonNull(byOrigin.floorEntry(span.start()));
        return new Located(found.getValue(), new Span(span.start() - found.getKey(), span.end() - found.getKey()));
    }
}
