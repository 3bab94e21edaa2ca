package dev.tarn.cluster.worker;

import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.wire.Message;
import dev.tarn.engine.JobOptions;

/**
 * What a node offers.
 *
 * @param name for messages, such as "The worker on 10.0.0.7"
 * @param options its own settings and spill folder
 */
public record Machine(String name, int slots, long heapBytes, JobOptions options) {
    /** Each job has the memory of the slots that it holds. */
    public static long shareOf(long heapBytes, int slots, int held) {
        return heapBytes / slots * held;
    }

    public Machine named(String newName) {
        return new Machine(newName, slots, heapBytes, options);
    }

    public Message.Join offerAt(Address address) {
        return new Message.Join(address, slots, Runtime.getRuntime().availableProcessors(), heapBytes);
    }

    public long heapBytesOf(int held) {
        return shareOf(heapBytes, slots, held);
    }
}
