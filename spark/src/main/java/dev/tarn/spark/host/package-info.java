/** Tarn's side: the host that runs vertices as Spark tasks, and what runs them in an executor. It sees only the port. */
package dev.tarn.spark.host;
