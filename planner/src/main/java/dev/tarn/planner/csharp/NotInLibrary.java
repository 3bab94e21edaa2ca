package dev.tarn.planner.csharp;

import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;

/** C# that Tarn cannot run by itself, but .NET may. It is the error if .NET cannot either. */
public final class NotInLibrary extends ScriptError {
    private final String name;

    /** The name is that of the type or the member, or empty if only a script's own code could supply it. */
    public NotInLibrary(String name, Span span, String problem, String fix) {
        super(span, problem, fix);
        this.name = name;
    }

    public String name() {
        return name;
    }
}
