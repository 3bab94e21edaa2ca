/** Spark's side: the only code that Spark's class loader runs. It may use Spark and the port, and nothing else of Tarn. */
package dev.tarn.spark.rdd;
