package dev.tarn.cluster.coordinator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The nodes, and which job holds each of their slots. A job that has lost slots gets the next that come free. */
final class Roster {
    private final Map<Node, Integer> free = new LinkedHashMap<>();
    private final List<Lease> leases = new ArrayList<>();

    synchronized void add(Node node) {
        free.put(node, node.offer.slots());
        leases.forEach(Lease::fill);
    }

    synchronized void remove(Node node) {
        free.remove(node);
        leases.forEach(lease -> lease.giveUp(node));
        leases.forEach(Lease::fill);
    }

    synchronized int slots() {
        return free.keySet().stream().mapToInt(node -> node.offer.slots()).sum();
    }

    synchronized Lease lease(int au) {
        var lease = new Lease(au);
        leases.add(lease);
        lease.fill();
        return lease;
    }

    /** The slots that a job would get now. The service's own come first, and then the fewest nodes that will do. */
    synchronized Map<Node, Integer> choose(int wanted, Predicate<Node> acceptable) {
        Map<Node, Integer> chosen = new LinkedHashMap<>();
        Iterator<Map.Entry<Node, Integer>> offers = free.entrySet().stream()
                .filter(offer -> offer.getValue() > 0 && acceptable.test(offer.getKey()))
                .sorted(Comparator.comparingInt(
                        offer -> offer.getKey().isCoordinator() ? Integer.MIN_VALUE : -offer.getValue()))
                .iterator();
        for (int left = wanted; left > 0 && offers.hasNext(); ) {
            Map.Entry<Node, Integer> offer = offers.next();
            chosen.put(offer.getKey(), Math.min(left, offer.getValue()));
            left -= offer.getValue();
        }
        return chosen;
    }

    /** One job's slots. */
    final class Lease implements AutoCloseable {
        private final int au;

        /** A job's share of a node's memory is set once, so it takes slots from each node only once. */
        private final Set<Node> met = new HashSet<>();

        private volatile Map<Node, Integer> held = Map.of();
        private int missing;
        private long changedAt = System.nanoTime();
        private double secondsMissed;

        private Lease(int au) {
            this.au = au;
            missing = au;
        }

        /** The same object until they change. */
        Map<Node, Integer> held() {
            return held;
        }

        private void fill() {
            Map<Node, Integer> gained = choose(missing, node -> !met.contains(node));
            if (!gained.isEmpty()) {
                gained.forEach((node, slots) -> free.merge(node, -slots, Integer::sum));
                met.addAll(gained.keySet());
                gained.putAll(held);
                hold(gained);
            }
        }

        private void giveUp(Node node) {
            Map<Node, Integer> rest = new LinkedHashMap<>(held);
            Integer slots = rest.remove(node);
            if (slots != null) {
                free.computeIfPresent(node, (same, before) -> before + slots);
                hold(rest);
            }
        }

        private void hold(Map<Node, Integer> slots) {
            secondsMissed = auSecondsMissed();
            changedAt = System.nanoTime();
            held = slots;
            missing = au - slots.values().stream().mapToInt(Integer::intValue).sum();
        }

        double auSecondsMissed() {
            synchronized (Roster.this) {
                return secondsMissed + missing * ((System.nanoTime() - changedAt) / 1e9);
            }
        }

        /** Other jobs may still use the node. */
        void leave(Node node) {
            synchronized (Roster.this) {
                giveUp(node);
                leases.forEach(Lease::fill);
            }
        }

        @Override
        public void close() {
            synchronized (Roster.this) {
                leases.remove(this);
                secondsMissed = auSecondsMissed();
                missing = 0;
                held.forEach((node, slots) -> free.computeIfPresent(node, (same, before) -> before + slots));
                leases.forEach(Lease::fill);
            }
        }
    }
}
