/**
 * Runs stages on workers. All of a job's decisions are made on its own thread, from events, and need only
 * {@link dev.tarn.cluster.wire.Peer}s, so they are tested without sockets.
 */
package dev.tarn.cluster.coordinator;
