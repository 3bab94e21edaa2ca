package dev.tarn.engine;

import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Span;
import dev.tarn.parser.Statement;
import dev.tarn.parser.sql.SqlScriptParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value that a script takes from its caller.
 *
 * @param otherwise the expression that stands in for it, as the script spells it; empty in SQL, which has none
 */
public record Parameter(String name, String otherwise) {
    static List<Parameter> of(Script script, Language language) {
        if (language == Language.SQL) {
            return SqlScriptParser.parametersOf(script).stream()
                    .map(name -> new Parameter(name, ""))
                    .toList();
        }
        Map<String, Parameter> declared = new LinkedHashMap<>();
        Statement.flatten(ScriptParser.parse(script).statements()).forEach(statement -> {
            if (statement instanceof Statement.Declare declare && declare.mode() == Statement.Mode.EXTERNAL) {
                declared.computeIfAbsent(
                        declare.variable().text().substring(1),
                        name -> new Parameter(name, textAt(declare.value().span(), script.text())));
            }
        });
        return List.copyOf(declared.values());
    }

    private static String textAt(Span span, String text) {
        return text.substring(text.offsetByCodePoints(0, span.start()), text.offsetByCodePoints(0, span.end()));
    }
}
