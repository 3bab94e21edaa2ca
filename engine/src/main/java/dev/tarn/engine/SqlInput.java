package dev.tarn.engine;

import dev.tarn.core.function.SqlLibrary;
import dev.tarn.parser.sql.SqlScriptParser;
import dev.tarn.parser.sql.StatementSplitter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What someone has typed of SQL so far, for a shell or an editor.
 *
 * @param statements those that a semicolon ends
 * @param rest what follows them, or nothing if that is only spaces and comments
 * @param openString what a string holds so far, if the text ends inside one
 */
public record SqlInput(List<String> statements, String rest, Optional<String> openString) {
    public static SqlInput of(String text) {
        StatementSplitter.Split split = StatementSplitter.split(text);
        return new SqlInput(split.statements(), split.rest(), split.openString());
    }

    /** In capitals. */
    public static Set<String> keywords() {
        return SqlScriptParser.keywords();
    }

    /** In lower case. */
    public static Set<String> functions() {
        return SqlLibrary.names().stream()
                .filter(name -> Character.isLetter(name.charAt(0)))
                .collect(Collectors.toSet());
    }
}
