package dev.tarn.engine;

import dev.tarn.connectors.file.SchemaInference;
import dev.tarn.core.error.Site;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.planner.files.Inferrer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One job's inferences. Each is from a sample, until that has proved too little for its statement. */
final class Inferences implements Inferrer {
    /** A name that no sampled row has may be a mistake, which is not worth a long wait. */
    private static final long MOST_BYTES_FOR_A_NAME = 256 << 20;

    private final Inspection inspection;
    private final Set<Site> fromAllRows = new HashSet<>();
    private final Set<Site> cheapToComplete = new HashSet<>();
    /** A job has few, and hashing a request would cost a new process more than searching them. */
    private final List<Known> known = new ArrayList<>();

    private boolean maySample = true;

    private record Question(InferenceRequest request, List<InputFile> files, boolean wantsAllRows) {}

    private record Known(Question question, InferredSchema schema) {}

    Inferences(Inspection inspection) {
        this.inspection = inspection;
    }

    /** For a job that cannot start again. */
    void forbidSamples() {
        maySample = false;
    }

    @Override
    public InferredSchema infer(
            InferenceRequest request, List<InputFile> files, Optional<InputFile> likely, Site site) {
        InferredSchema schema = answer(new Question(request, files, !maySample || fromAllRows.contains(site)), likely);
        boolean readsNoRows = schema.format() instanceof Format.Named named
                && Connectors.input(named).declaresColumns();
        if (!schema.isComplete()
                && (readsNoRows
                        || files.stream()
                                        .mapToLong(InputFile::likelyContentBytes)
                                        .sum()
                                <= MOST_BYTES_FOR_A_NAME)) {
            cheapToComplete.add(site);
        }
        return schema;
    }

    private InferredSchema answer(Question question, Optional<InputFile> likely) {
        for (Known earlier : known) {
            if (earlier.question().equals(question)) {
                return earlier.schema();
            }
        }
        InferredSchema schema = inspection.withWorkspace(workspace -> {
            var inference = new SchemaInference(inspection.places().stores(), workspace);
            return question.wantsAllRows()
                    ? inference.fromAll(question.request(), question.files())
                    : likely.flatMap(file -> inference.fromDeclared(question.request(), file))
                            .orElseGet(() -> inference.forJob(question.request(), question.files()));
        });
        known.add(new Known(question, schema));
        return schema;
    }

    void distrustSampleAt(Site site) {
        fromAllRows.add(site);
    }

    /** After a script has failed to compile, perhaps for a column or a type that only later rows have. Returns whether to try again. */
    boolean distrustCheapSamples() {
        return fromAllRows.addAll(cheapToComplete);
    }
}
