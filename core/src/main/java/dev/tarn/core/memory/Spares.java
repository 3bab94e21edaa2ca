package dev.tarn.core.memory;

import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Passes large buffers from one vertex to the next. New ones would each be copied by the collector, with every AU stopped.
 * They are held softly, so that they give way to anything that needs the room.
 */
public final class Spares<T> {
    private final Deque<SoftReference<T>> left = new ConcurrentLinkedDeque<>();

    /** Those that were left last, which are likeliest to be of the right sizes. */
    public Optional<T> take() {
        return Optional.ofNullable(left.pollFirst()).map(SoftReference::get);
    }

    /** Only after a {@link #take}, so that there are never more than were in use at once. */
    public void leave(T buffers) {
        left.addFirst(new SoftReference<>(buffers));
    }
}
