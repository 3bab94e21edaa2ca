/**
 * Calls between the coordinator and its workers, and among workers. Every connection is authenticated both ways, and every
 * frame is bounded and has a checksum. Only this package knows Netty.
 */
package dev.tarn.cluster.wire;
