package dev.tarn.cluster.coordinator;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Hosts;
import dev.tarn.engine.host.LocalHosts;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexRunner;
import dev.tarn.planner.physical.Capacity;
import java.util.Map;

/** Leases slots to each job. One that gets only the service's own runs as it would with no workers. */
record ClusterHosts(Roster roster, Tuning tuning, long heapBytes) implements Hosts {

    @Override
    public Capacity capacity(int au) {
        Map<Node, Integer> slots = roster.choose(au, any -> true);
        return areAllOwn(slots, au) ? local().capacity(au) : capacityOf(slots, au);
    }

    private static boolean areAllOwn(Map<Node, Integer> slots, int au) {
        return slots.entrySet().stream().anyMatch(own -> own.getKey().isCoordinator() && own.getValue() == au);
    }

    private LocalHosts local() {
        return new LocalHosts(MemoryBudget.ofHeap(heapBytes), tuning, VertexRunner::run);
    }

    /** Every vertex must fit on any of the job's nodes. */
    private Capacity capacityOf(Map<Node, Integer> slots, int au) {
        Capacity all = slots.entrySet().stream()
                .map(held -> held.getKey().capacity(held.getValue(), tuning))
                .reduce(Capacity::beside)
                .orElseGet(() -> local().capacity(au));
        return all.spreadOver(all.slots());
    }

    @Override
    public Host open(int au, Host.Services services) {
        Roster.Lease lease = roster.lease(au);
        Map<Node, Integer> held = lease.held();
        if (areAllOwn(held, au)) {
            return local().open(au, services, lease::close);
        }
        return new ClusterHost(lease, capacityOf(held, au), services);
    }
}
