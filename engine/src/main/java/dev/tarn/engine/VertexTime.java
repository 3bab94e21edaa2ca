package dev.tarn.engine;

import dev.tarn.engine.host.SlotLog;

/**
 * One AU's time at one attempt at a vertex.
 *
 * @param helper whether the AU only inflated the input, while another ran the vertex
 * @param start in seconds since billing began
 * @param bytes of the vertex's input, as it is stored
 * @param parts into how many vertices that input could be cut
 * @param compressed whether that input is one compressed stream
 */
public record VertexTime(
        int vertex,
        boolean helper,
        SlotLog.State state,
        double start,
        double seconds,
        long bytes,
        int parts,
        boolean compressed) {}
