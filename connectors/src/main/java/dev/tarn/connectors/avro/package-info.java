/** Avro container files, read and written with the Apache library. */
package dev.tarn.connectors.avro;
