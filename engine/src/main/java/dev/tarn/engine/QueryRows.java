package dev.tarn.engine;

import java.io.IOException;
import java.io.InputStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/** The rows of one query, as batches of Arrow. Closing it frees their memory and their scratch file. */
public final class QueryRows extends ArrowStreamReader {
    private final JobReport report;

    QueryRows(InputStream stream, JobReport report) {
        super(stream, new RootAllocator());
        this.report = report;
    }

    /** That of the job, with its warnings. */
    public JobReport report() {
        return report;
    }

    /** Its columns as SQL names their types, and its number of rows. */
    public QueryResult result() {
        return report.results().get(0);
    }

    @Override
    public void close(boolean closeSource) throws IOException {
        try (var unused = allocator) {
            super.close(closeSource);
        }
    }
}
