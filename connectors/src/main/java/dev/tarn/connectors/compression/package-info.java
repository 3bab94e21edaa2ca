/** Undoes the compression of files, whole or from a checkpoint, with windows that come from the memory pool. */
package dev.tarn.connectors.compression;
