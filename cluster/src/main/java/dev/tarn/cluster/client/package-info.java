/** Calls a service, with the JDK's HTTP client alone. */
package dev.tarn.cluster.client;
