package dev.tarn.benchmarks;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import java.io.IOException;
import java.sql.SQLException;

/** Contestants that run inside this JVM, each after one run that does not count. */
final class WarmContestants {
    private static final long HEAP_BYTES = 896 << 20;

    private WarmContestants() {}

    /** Its time includes compiling the script. */
    static Contest.Contestant tarn(Workload workload, int runs) throws IOException, InterruptedException {
        return warm(workload, runs, folder -> {
            long start = System.nanoTime();
            JobReport report = new Engine(HEAP_BYTES)
                    .newJob("job.usql", workload.usql(), JobOptions.under(folder))
                    .run();
            if (report.result() != JobReport.Result.SUCCEEDED) {
                throw new IOException(report.diagnostics().toString());
            }
            return Measurement.ofSeconds((System.nanoTime() - start) / 1e9);
        });
    }

    static Contest.Contestant duckDb(Workload workload, int runs) throws IOException, InterruptedException {
        return warm(workload, runs, folder -> {
            try {
                return Measurement.ofSeconds(DuckDbRunner.secondsFor(workload.duckDbSql()));
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
    }

    private static Contest.Contestant warm(Workload workload, int runs, Contest.Program program)
            throws IOException, InterruptedException {
        program.run(workload.prepare());
        return new Contest.Contestant(workload, runs, program);
    }
}
