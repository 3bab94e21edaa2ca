/** SQL's functions of bytes: their encodings as text, their hashes, and UUIDs. */
package dev.tarn.functions.sql.blob;
