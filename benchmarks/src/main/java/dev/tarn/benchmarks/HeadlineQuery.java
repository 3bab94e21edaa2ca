package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;

/** The headline job over a click log, in each engine's language. */
public record HeadlineQuery(ClickLog data, boolean topicsOnTheLeft) implements Workload {
    static final String AS_WRITTEN =
            "SELECT uuid, string_agg(DISTINCT topics_id, ',') FROM views JOIN topics USING (document_id) GROUP BY uuid";

    @Override
    public Path prepare() throws IOException {
        return data.writeUnder(Benchmarks.dataFolder());
    }

    @Override
    public String output() {
        return "user_topics.tsv";
    }

    @Override
    public String answerIn(Path output) throws IOException {
        Answer answer = Answer.of(output);
        return "%,d users, %,d topics in all, checksum %x".formatted(answer.users(), answer.pairs(), answer.checksum());
    }

    @Override
    public String usql() {
        return usql(viewFiles("\""), "", '"' + output() + '"');
    }

    String usql(String viewPaths, String extractorArguments, String target) {
        String views = "@page_views AS pv";
        String topics = "@docs_topics AS dt";
        return """
                @page_views =
                    EXTRACT %s
                    FROM %s
                    USING Extractors.Csv(%s);
                @docs_topics =
                    EXTRACT document_id int, topics_id %s, confidence_level float FROM "%s" USING Extractors.Csv();
                @user_topics =
                    SELECT uuid, string.Join(",", ARRAY_AGG(DISTINCT topics_id)) AS topics_ids
                    FROM %s ON pv.document_id == dt.document_id
                    GROUP BY uuid;
                OUTPUT @user_topics TO %s USING Outputters.Tsv(quoting:false);
                """.formatted(
                        ClickLog.VIEW_COLUMNS,
                        viewPaths,
                        extractorArguments,
                        data.topicType().name().toLowerCase(Locale.ROOT),
                        data.topicFile(),
                        topicsOnTheLeft ? topics + " JOIN " + views : views + " JOIN " + topics,
                        target);
    }

    @Override
    public String duckDbSql() {
        return inDuckDb(AS_WRITTEN, viewFiles("'"), Path.of(""));
    }

    /** For other views, and for a DuckDB whose working folder is not the data's. */
    String duckDbSqlIn(Path folder, String viewFile) {
        return inDuckDb(AS_WRITTEN, DuckDbRunner.quoted(folder.resolve(viewFile)), folder);
    }

    /** The fastest form that is known, which a person would have to find. */
    String tunedDuckDbSql() {
        return inDuckDb("""
                SELECT uuid, array_to_string(list_distinct(flatten(list(ids))), ',')
                FROM views JOIN (SELECT document_id, list(topics_id) AS ids FROM topics GROUP BY document_id) USING (document_id)
                GROUP BY uuid""", viewFiles("'"), Path.of(""));
    }

    /** DuckDB's text as written. Tarn needs no option to leave the topics unquoted. */
    String tarnSql() {
        return duckDbSql().replace(", QUOTE ''", "");
    }

    private String inDuckDb(String query, String viewPaths, Path folder) {
        String topicType = switch (data.topicType()) {
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case STRING -> "VARCHAR";
        };
        return """
                COPY (
                  WITH views AS (FROM read_csv([%s], header = false, auto_detect = false, columns = %s)),
                    topics AS (FROM read_csv(%s, header = false, auto_detect = false,
                      columns = {document_id: 'INTEGER', topics_id: '%s', confidence_level: 'FLOAT'}))
                  %s
                ) TO %s (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '')
                """.formatted(
                        viewPaths,
                        ClickLog.VIEW_COLUMNS_IN_DUCKDB,
                        DuckDbRunner.quoted(folder.resolve(data.topicFile())),
                        topicType,
                        query,
                        DuckDbRunner.quoted(folder.resolve(output())));
    }

    String viewFiles(String quote) {
        return data.viewFiles().stream().map(file -> quote + file + quote).collect(Collectors.joining(", "));
    }
}
