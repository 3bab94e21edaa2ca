package dev.tarn.cluster.job;

/** Tells a worker where on the service's host to connect, and after how long a silence nodes give each other up. */
public record Invitation(int port, long timeoutSeconds) {}
