package dev.tarn.cluster.worker;

import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.wire.Connection;
import dev.tarn.cluster.wire.Network;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.cluster.wire.StageOrder;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** One connection to each node that this one fetches from, made when it is first needed and again after it fails. */
public final class Neighbours implements Function<StageOrder.Holder, Peer> {
    private final Network network;
    private final Address coordinator;
    private final Map<Address, CompletableFuture<Connection>> connections = new ConcurrentHashMap<>();

    public Neighbours(Network network, Address coordinator) {
        this.network = network;
        this.coordinator = coordinator;
    }

    @Override
    public Peer apply(StageOrder.Holder holder) {
        CompletableFuture<Connection> connection = connections.compute(
                holder.address().equals(Address.COORDINATOR) ? coordinator : holder.address(),
                (address, known) -> known == null || hasFailed(known) ? network.dial(address) : known);
        return (request, notices) -> connection.thenCompose(open -> open.call(request, notices));
    }

    private static boolean hasFailed(CompletableFuture<Connection> connection) {
        return connection.isCompletedExceptionally()
                || (connection.isDone() && connection.join().whenClosed().isDone());
    }
}
