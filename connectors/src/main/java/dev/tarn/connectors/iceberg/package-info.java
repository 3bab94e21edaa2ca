/** Reads the metadata of an Iceberg table with iceberg-core, whose files come from Tarn's stores. */
package dev.tarn.connectors.iceberg;
