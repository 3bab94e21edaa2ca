package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;

/** The headline job over a click log, in each engine's language. */
public record HeadlineQuery(ClickLog data, boolean topicsOnTheLeft) implements Workload {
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
        String views = "@page_views AS pv";
        String topics = "@docs_topics AS dt";
        return """
                @page_views =
                    EXTRACT %s
                    FROM %s
                    USING Extractors.Csv();
                @docs_topics =
                    EXTRACT document_id int, topics_id %s, confidence_level float FROM "%s" USING Extractors.Csv();
                @user_topics =
                    SELECT uuid, string.Join(",", ARRAY_AGG(DISTINCT topics_id)) AS topics_ids
                    FROM %s ON pv.document_id == dt.document_id
                    GROUP BY uuid;
                OUTPUT @user_topics TO "%s" USING Outputters.Tsv(quoting:false);
                """.formatted(
                        ClickLog.VIEW_COLUMNS,
                        viewFiles("\""),
                        data.topicType().name().toLowerCase(Locale.ROOT),
                        data.topicFile(),
                        topicsOnTheLeft ? topics + " JOIN " + views : views + " JOIN " + topics,
                        output());
    }

    @Override
    public String duckDbSql() {
        String topicType = switch (data.topicType()) {
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case STRING -> "VARCHAR";
        };
        return """
                COPY (
                    SELECT uuid, string_agg(DISTINCT topics_id, ',')
                    FROM read_csv([%s], header = false, auto_detect = false, columns = %s)
                    JOIN read_csv('%s', header = false, auto_detect = false,
                        columns = {document_id: 'INTEGER', topics_id: '%s', confidence_level: 'FLOAT'})
                    USING (document_id)
                    GROUP BY uuid
                ) TO '%s' (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '')
                """.formatted(viewFiles("'"), ClickLog.VIEW_COLUMNS_IN_DUCKDB, data.topicFile(), topicType, output());
    }

    private String viewFiles(String quote) {
        return data.viewFiles().stream().map(file -> quote + file + quote).collect(Collectors.joining(", "));
    }
}
