package dev.tarn.cli.shell;

import dev.tarn.engine.SqlInput;
import java.util.List;
import java.util.Optional;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor whether a statement goes on, and which word the cursor is in. */
final class StatementParser implements Parser {
    /** The shell's own commands take one line, and need no semicolon. */
    static boolean isCommand(String line) {
        return line.strip().matches("(?i)[.\\\\].*|(exit|quit|help) *;?");
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE
                && !isCommand(line)
                && !SqlInput.of(line).rest().isEmpty()) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet.");
        }
        String before = line.substring(0, cursor);
        Optional<String> string = SqlInput.of(before).openString();
        int start = cursor;
        while (start > 0 && Character.isJavaIdentifierPart(line.charAt(start - 1))) {
            start--;
        }
        return new Word(line, cursor, string.orElse(before.substring(start)), string.isPresent());
    }

    /** What stands before the cursor of a name, or of a string. */
    record Word(String line, int cursor, String word, boolean isString) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            if (!isString) {
                return candidate;
            }
            return candidate.toString().replace("'", "''") + (complete ? "'" : "");
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
