package dev.tarn.engine.peek;

import dev.tarn.executor.plan.Field;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptParser;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Spells an EXTRACT, whose extractor's arguments are already in the script's terms. */
record ExtractText(Path path, List<Field> fields, String extractor, List<String> arguments) {
    String render() {
        return fields.stream()
                        .map(field -> identifier(field.name()) + " " + field.type())
                        .collect(Collectors.joining(",\n            ", "@rows =\n    EXTRACT ", "\n"))
                + "    FROM \"" + scriptPath() + "\"\n"
                + "    USING Extractors." + extractor + "(" + String.join(", ", arguments) + ");\n";
    }

    /** Under the current folder, which is the default root, or else absolute. A URI escapes quotes and braces too. */
    private String scriptPath() {
        URI relative = Path.of("").toAbsolutePath().toUri().relativize(path.toUri());
        return relative.isAbsolute() ? relative.toString() : "/" + relative;
    }

    private static String identifier(String name) {
        boolean plain = name.matches("[\\p{L}_][\\p{L}\\d_]*")
                && ScriptParser.parse(new Script("", "@r = SELECT a AS " + name + " FROM @r;"))
                        .errors()
                        .isEmpty();
        return plain ? name : "[" + name.replace("]", "]]") + "]";
    }
}
