package dev.tarn.engine.host;

import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Vertex;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.Placements;
import dev.tarn.engine.segment.RemoteMachine;
import java.util.Optional;

/** A vertex that is ready to run: its place among its stage's, its branch, and what it reads. */
public record Attempt(int position, int branch, VertexInput vertexInput) {
    public Vertex vertexOf(Vertex.Template template) {
        return template.vertex(branch, vertexInput, position);
    }

    public AttemptWriter writerFor(Vertex.Template template, Placements placements, Optional<RemoteMachine> machine) {
        return new AttemptWriter(placements, template.sink(), position, branch, machine);
    }
}
