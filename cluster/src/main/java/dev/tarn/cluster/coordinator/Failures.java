package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.Message;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes that have let one task down. */
final class Failures {
    private static final int MOST = 6;

    private final List<Node> blamed = new ArrayList<>(0);

    /** Why a try gave no result. With no culprit, it failed for want of rows that are already known to be lost. */
    record Cause(@Nullable Node culprit, Problem problem) {
        static Cause of(Message answer, Node node, JobWorkers workers) {
            if (answer instanceof Message.Unreachable unreachable) {
                return of(
                        workers.find(unreachable.node()).orElse(null),
                        "A worker could not fetch rows from another: " + unreachable.reason() + ".");
            }
            String reason = answer instanceof Message.Refused refused ? ": " + refused.reason() : "";
            return of(node, "It did not finish on " + node + reason + ".");
        }

        private static Cause of(@Nullable Node culprit, String reason) {
            return new Cause(
                    culprit,
                    JobFailure.system(reason, "See the logs of the service and its workers.")
                            .problem());
        }
    }

    /** Dismisses a node that has let the task down before. Throws once the task has failed too often. */
    void add(Cause cause, JobWorkers workers) {
        Node culprit = cause.culprit();
        if (culprit == null) {
            return;
        }
        Problem problem = cause.problem();
        boolean again = blamed.contains(culprit);
        blamed.add(culprit);
        if (blamed.size() == MOST) {
            throw new JobFailure(new Problem(
                    problem.fault(),
                    "A vertex failed " + MOST + " times. " + problem.message(),
                    problem.fix(),
                    problem.site()));
        }
        if (again) {
            workers.dismiss(culprit, problem.message());
        }
    }
}
