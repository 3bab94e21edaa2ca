-- A daily job as it is written for Athena. Of the 37 folders under data/events, it opens the 31 that it asks for.
--   tarn run samples/daily-roll-up.sql --root samples

CREATE OR REPLACE VIEW input_table AS
    SELECT * FROM 'data/events/';

-- Without OR REPLACE, a folder that already has data is refused, as it is in Athena.
CREATE OR REPLACE TABLE output_table
WITH (format = 'PARQUET', external_location = 'output/events/date=20190630/') AS
    SELECT col1, col2
    FROM input_table
    WHERE date BETWEEN '20190531' AND '20190630'
    GROUP BY col1, col2;
