/** What Delta and Iceberg tables share, and what the Parquet reader needs for their files. It uses neither's library. */
package dev.tarn.connectors.lake;
