package dev.tarn.planner.csharp;

import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Unsupported;
import java.util.regex.Pattern;

/** Says of valid U-SQL that Tarn cannot run it, and what to do instead. */
public final class Refusals {
    static final String WHERE_CODE_GOES =
            "Put the class in a file beside the script, such as job.usql.cs or job.usql.java, "
                    + "or reference its assembly. See docs/user-code.md.";

    private static final Pattern LANGUAGE = Pattern.compile("(.*\\.)?Ext(Python|R)|Extension\\.(Python|R)\\..*");
    private static final Pattern COGNITIVE = Pattern.compile(
            "(.*\\.)?(FaceSdk|Image(Common|Emotion|Ocr|Tagging)|Text(Common|KeyPhrase|Sentiment))|Cognition\\.(Vision|Text)(\\..*)?");

    private Refusals() {}

    public static ScriptError of(Unsupported syntax) {
        return new ScriptError(
                syntax.span(),
                "Tarn keeps data sources in tarn.toml, not in the catalog, so a script cannot define or drop "
                        + syntax.what() + ".",
                "Name the source under [sources], and read it with FROM EXTERNAL source LOCATION \"table\". See docs/storage.md.");
    }

    static boolean isExtension(String type) {
        return LANGUAGE.matcher(type).matches()
                || (type.startsWith("Cognition.") && COGNITIVE.matcher(type).matches());
    }

    static ScriptError ofExtension(String name, Span span) {
        if (COGNITIVE.matcher(name).matches()) {
            return new ScriptError(
                    span,
                    "Tarn cannot run the cognitive extension (" + name
                            + "), whose models were part of Azure's service.",
                    "OUTPUT the rows to a file, and run a model of your own on that.");
        }
        String language = name.contains("Python") ? "Python" : "R";
        return new ScriptError(
                span,
                "Tarn cannot run the " + language + " extension (" + name + ").",
                "OUTPUT the rows to a file, and run the " + language + " code on that.");
    }

    public static ScriptError ofMissingAssembly(String name, Span span) {
        return LANGUAGE.matcher(name).matches() || COGNITIVE.matcher(name).matches()
                ? ofExtension(name.replaceFirst(".*\\.", ""), span)
                : new ScriptError(
                        span,
                        "There is no assembly " + name + ".",
                        "Name its project, folder or DLL under [assemblies] in tarn.toml, or first run CREATE ASSEMBLY. See docs/csharp.md.");
    }
}
