/**
 * Jobs on a file system that fails, or that stops dead. The product has no hooks for this: each trial runs in a JVM of its
 * own, whose default file system is {@link dev.tarn.engine.faults.WatchedFiles}.
 */
package dev.tarn.engine.faults;
