-- Three months of taxi trips, in one gzipped CSV file each.
--   tarn run samples/top-cities.sql --root samples
CREATE TEMP VIEW trips AS FROM 'data/trips/*.csv.gz';

SELECT city, count(*) FROM trips GROUP BY ALL ORDER BY 2 DESC LIMIT 5;

-- Each month's best city, and its part of that month's fares.
COPY (
    WITH monthly AS (
        SELECT date_trunc('month', started)::DATE AS month, city, sum(fare + coalesce(tip, 0)) AS paid
        FROM trips
        WHERE km > 0.5 AND lower(payment) IN ('card', 'app')
        GROUP BY ALL
    )
    SELECT month, city, round(100 * paid / sum(paid) OVER (PARTITION BY month), 1) AS percent_paid
    FROM monthly
    QUALIFY row_number() OVER (PARTITION BY month ORDER BY paid DESC) = 1
    ORDER BY month
) TO 'output/best-cities.csv';
