/**
 * All that Spark's side and Tarn's side have in common. They have class loaders of their own, since they need different
 * versions of the same libraries, so this package may use nothing but the JDK.
 */
package dev.tarn.spark.port;
