package dev.tarn.cluster.job;

import dev.tarn.engine.CodeBehind;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Language;
import dev.tarn.engine.ResultFormat;
import java.util.Map;

/**
 * All that a client submits.
 *
 * @param codeBehind the code that would stand beside the script
 * @param resultFormat in which the rows of its queries are kept
 * @param priority the lower, the sooner
 * @param related ADLA's labels of a pipeline and a recurrence, which are only kept
 */
public record JobRequest(
        String name,
        String submitter,
        Language language,
        String script,
        CodeBehind codeBehind,
        ResultFormat resultFormat,
        Map<String, String> parameters,
        Parallelism parallelism,
        int priority,
        double maxCost,
        Map<String, String> related) {
    /** Says in the answer to a submission whether the service already had the job. */
    public static final String RESUBMITTED_HEADER = "Tarn-Resubmitted";

    public static final int DEFAULT_PRIORITY = 1000;

    /** Of the whole request as it is sent. */
    public static final int MOST_BYTES = 4 << 20;

    public JobRequest {
        parameters = Map.copyOf(parameters);
        related = Map.copyOf(related);
    }

    JobRequest withParameters(Map<String, String> values) {
        return new JobRequest(
                name,
                submitter,
                language,
                script,
                codeBehind,
                resultFormat,
                values,
                parallelism,
                priority,
                maxCost,
                related);
    }

    public Job newJob(Engine engine, JobOptions options) {
        return engine.newJob(name, script, language, codeBehind, options);
    }

    public static Refusal tooLarge() {
        return new Refusal(
                Refusal.Reason.TOO_LARGE, "The request is larger than 4 MB. Keep data in files, not in the script.");
    }
}
