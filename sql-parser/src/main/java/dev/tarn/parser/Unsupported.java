package dev.tarn.parser;

/** A statement about an external data source, which Tarn parses but cannot run. {@code what} is the text that names it. */
public record Unsupported(String what, Span span) implements Statement {}
