package dev.tarn.engine;

import dev.tarn.connectors.file.SchemaInference;
import dev.tarn.core.error.Site;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.planner.files.Inferrer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One job's inferences. Each is from a sample, until that has proved too little for its statement. */
final class Inferences implements Inferrer {
    /** A name that no sampled row has may be a mistake, which is not worth a long wait. */
    private static final long MOST_BYTES_FOR_A_NAME = 256 << 20;

    private final Inspection inspection;
    private final Optional<Recent> ofSession;
    private final Set<Site> fromAllRows = new HashSet<>();
    private final Set<Site> cheapToComplete = new HashSet<>();
    /** A job has few, and hashing a request would cost a new process more than searching them. */
    private final List<Known> known = new ArrayList<>();

    private boolean maySample = true;

    private record Question(InferenceRequest request, List<InputFile> files, boolean wantsAllRows) {}

    private record Known(Question question, InferredSchema schema) {}

    /** The latest of a session's, so that query after query on the same versions of files looks at them once. */
    static final class Recent {
        private static final int MOST = 16;

        private final Deque<Known> known = new ArrayDeque<>();

        private synchronized InferredSchema answer(Question question, Supplier<InferredSchema> look) {
            InferredSchema schema = answerAmong(known, question, look);
            if (known.size() > MOST) {
                known.removeFirst();
            }
            return schema;
        }
    }

    Inferences(Inspection inspection, Optional<Recent> ofSession) {
        this.ofSession = ofSession;
        this.inspection = inspection;
    }

    /** For a job that cannot start again. */
    void forbidSamples() {
        maySample = false;
    }

    @Override
    public InferredSchema infer(
            InferenceRequest request, List<InputFile> files, Optional<InputFile> likely, Site site) {
        var question = new Question(request, files, !maySample || fromAllRows.contains(site));
        InferredSchema schema = answerAmong(known, question, () -> recall(question, likely));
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

    private static InferredSchema answerAmong(
            Collection<Known> known, Question question, Supplier<InferredSchema> look) {
        for (Known earlier : known) {
            if (earlier.question().equals(question)) {
                return earlier.schema();
            }
        }
        InferredSchema schema = look.get();
        known.add(new Known(question, schema));
        return schema;
    }

    private InferredSchema recall(Question question, Optional<InputFile> likely) {
        Supplier<InferredSchema> look = () -> question.request().format().isForSql()
                ? WarmUp.planningSqlBeside(() -> look(question, likely))
                : look(question, likely);
        // A database, and some web servers, give no version.
        if (ofSession.isEmpty()
                || question.files().stream().anyMatch(file -> file.version().isEmpty())) {
            return look.get();
        }
        // Another query's filter may make another file the likely one.
        List<InputFile> deciding =
                Stream.concat(question.files().stream(), likely.stream()).toList();
        return ofSession.get().answer(new Question(question.request(), deciding, question.wantsAllRows()), look);
    }

    private InferredSchema look(Question question, Optional<InputFile> likely) {
        return inspection.withWorkspace(workspace -> {
            var inference = new SchemaInference(inspection.places().stores(), workspace);
            return question.wantsAllRows()
                    ? inference.fromAll(question.request(), question.files())
                    : likely.flatMap(file -> inference.fromDeclared(question.request(), file))
                            .orElseGet(() -> inference.forJob(question.request(), question.files()));
        });
    }

    void distrustSampleAt(Site site) {
        fromAllRows.add(site);
    }

    /** After a script has failed to compile, perhaps for a column or a type that only later rows have. Returns whether to try again. */
    boolean distrustCheapSamples() {
        return fromAllRows.addAll(cheapToComplete);
    }
}
