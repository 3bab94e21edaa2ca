/** The bearer token and TLS, for the service and for all that talk to it. */
package dev.tarn.cluster.security;
