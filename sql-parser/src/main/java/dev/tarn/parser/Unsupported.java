package dev.tarn.parser;

/** Valid U-SQL that Tarn parses but cannot run. {@code what} is the text that names it. */
public record Unsupported(Feature feature, String what, Span span) implements Statement, Expression {
    public enum Feature {
        EXTERNAL_SOURCE,
        EXPIRATION,

        CSHARP
    }
}
