package dev.tarn.engine.host;

import dev.tarn.executor.plan.Vertex;

/** A vertex that is ready to run, and its place among its stage's. */
public record Attempt(int position, Vertex vertex) {}
