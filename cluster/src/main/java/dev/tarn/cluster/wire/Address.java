package dev.tarn.cluster.wire;

/** Where a node listens. */
public record Address(String host, int port) {
    /** Stands for the coordinator, which each worker knows by the name that it was given. */
    public static final Address COORDINATOR = new Address("", 0);

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
