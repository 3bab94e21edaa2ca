-- For each user, the topics of the pages that they saw. It is user-topics.usql in SQL.
--   tarn run samples/user-topics.sql --root samples

CREATE TEMP VIEW page_views AS
    FROM read_csv(
        'wasb://testdata@myblobstore/page_views.parts.*.gz',
        auto_detect = false,
        columns = {uuid: VARCHAR, document_id: INTEGER, timestamp: INTEGER, platform: INTEGER,
                   geo_location: VARCHAR, traffic_source: INTEGER});

CREATE TEMP VIEW docs_topics AS
    FROM read_csv(
        'wasb://testdata@myblobstore/documents_topics.csv.gz',
        auto_detect = false,
        columns = {document_id: INTEGER, topics_id: INTEGER, confidence_level: FLOAT});

COPY (
    SELECT uuid, string_agg(DISTINCT topics_id, ',') AS topics_ids
    FROM page_views JOIN docs_topics USING (document_id)
    GROUP BY uuid
) TO 'wasb://testdata@myblobstore/user_topics.tsv' (HEADER false);
