package dev.tarn.benchmarks;

import org.apache.spark.sql.SparkSession;

/** Runs statements in Spark SQL on all cores of this machine, with Spark's default settings. */
public final class SparkSqlRunner {
    private SparkSqlRunner() {}

    public static void main(String[] statements) {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .getOrCreate();
        for (String statement : statements) {
            spark.sql(statement);
        }
        spark.stop();
    }
}
