package dev.tarn.parser.sql;

import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.TokenStream;

/** Names the statements of other engines that Tarn lacks, by their first words. */
final class OtherStatements {
    private static final int TELLING_TOKENS = 200;
    private static final String OBJECTS =
            "(?:MACRO|FUNCTION|(?:UNIQUE )?INDEX|SEQUENCE|TYPE|SECRET|(?:MATERIALIZED|RECURSIVE) VIEW)";

    /** The name is a template for the pattern's groups. */
    private record Lacking(String start, String name, String fix) {}

    private static final List<Lacking> LACKING = List.of(
            new Lacking(
                    "(BEGIN|COMMIT|ROLLBACK|START)",
                    "$1",
                    "Leave it out. A script is one transaction, and in the shell each statement is."),
            new Lacking("(INSTALL|LOAD(?! DATA))", "$1", "Leave it out. All of its formats and stores are built in."),
            new Lacking("MSCK", "MSCK", "Leave it out. A table's partitions are found each time that it is read."),
            new Lacking(
                    "(ALTER (?!TABLE)\\w+|ANALYZE|ATTACH|CALL|CHECKPOINT|COMMENT|DETACH|EXECUTE|EXPORT|GRANT|IMPORT|LOAD DATA"
                            + "|PRAGMA|PREPARE|RESET|VACUUM)",
                    "$1",
                    "Use a query, COPY, CREATE, INSERT, MERGE, DROP or SET."),
            new Lacking(
                    "ALTER TABLE .+? (ALTER|SET|CHANGE|MODIFY|(?:ADD|DROP) PARTITION|DROP CONSTRAINT)",
                    "ALTER TABLE … $1",
                    "It adds, drops and renames columns. For other changes, use DELETE or CREATE OR REPLACE TABLE."),
            new Lacking("UNLOAD", "UNLOAD", "Write COPY (query) TO 'folder' (FORMAT parquet)."),
            new Lacking(
                    "COPY (?!INTO )[^(]+?(?: \\( [^()]+ \\))? FROM",
                    "COPY … FROM",
                    "Write INSERT INTO the_table FROM 'file', or COPY INTO to load each file only once."),
            new Lacking("INSERT (OR \\w+)", "INSERT $1", "Write MERGE INTO."),
            new Lacking(
                    "INSERT (?:INTO|OVERWRITE) (?:TABLE )?\\S+(?: \\. \\S+)* PARTITION",
                    "INSERT … PARTITION",
                    "Give the partition's values as columns of the rows."),
            new Lacking(
                    "(CREATE|DROP) (?:OR REPLACE )?(?:TEMP\\w* )?(" + OBJECTS + ")",
                    "$1 $2",
                    "It has tables, views and schemas."),
            new Lacking(
                    "CREATE EXTERNAL TABLE",
                    "CREATE EXTERNAL TABLE",
                    "Write CREATE TABLE t (columns) WITH (external_location = 'folder')."),
            new Lacking(
                    "CREATE (?:OR REPLACE )?TABLE (?:(?! AS ).)+? (USING|STORED AS|LOCATION)",
                    "CREATE TABLE … $1",
                    "Write WITH (format = 'PARQUET', external_location = 'folder', partitioned_by = ARRAY['day'])."),
            new Lacking(
                    "WITH .* \\) (INSERT|DELETE|UPDATE|MERGE)",
                    "WITH before $1",
                    "Put it in the statement's query, as in INSERT INTO the_table WITH … SELECT …."),
            new Lacking(
                    "SET VARIABLE", "SET VARIABLE", "Give the value with --param, or keep it in a temporary table."),
            new Lacking("SHOW (TABLES \\w+|\\w+)", "SHOW $1", "Use SHOW TABLES, SHOW ALL TABLES or DESCRIBE."));

    private OtherStatements() {}

    /** For a statement that could not be parsed. */
    static void refuse(TokenStream tokens, int first) {
        String words = IntStream.range(first, Math.min(tokens.size() - 1, first + TELLING_TOKENS))
                .mapToObj(token -> tokens.get(token).getText().toUpperCase(Locale.ROOT) + " ")
                .takeWhile(word -> !word.equals("; "))
                .collect(Collectors.joining());
        Span span = Spans.of(tokens.get(first));
        for (Lacking lacking : LACKING) {
            Matcher start =
                    Pattern.compile(lacking.start() + " .*", Pattern.DOTALL).matcher(words);
            if (start.matches()) {
                throw new ScriptError(
                        span, "Tarn does not have " + start.replaceFirst(lacking.name()) + ".", lacking.fix());
            }
        }
        if (words.matches("(?s)(@|DECLARE|OUTPUT) .*")) {
            throw new ScriptError(span, "This is U-SQL, and not SQL.", "Put it in a .usql file, and use tarn run.");
        }
    }
}
