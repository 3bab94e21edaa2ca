package dev.tarn.cluster.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Prices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
    @Test
    void aJobWhoseCommitIsUnfinishedHasFailedAndMustNotRunAgain(@TempDir Path home) throws IOException {
        try (var state = new StateFolder(home, Long.MAX_VALUE)) {
            UUID job = UUID.randomUUID();
            Receipt receipt = state.receiptOf(job);
            JobReport done = JobReport.unstarted(JobReport.Result.SUCCEEDED, 1, Prices.DEFAULT, List.of());
            Files.writeString(
                    Transaction.unfinished(receipt.file()), receipt.content().apply(done));

            JobReport found = state.readReceipt(job).orElseThrow();
            assertThat(found.result()).isEqualTo(JobReport.Result.FAILED);
            assertThat(Sandbox.messages(found.diagnostics())).contains("not all its outputs could be published");
            state.deleteReceipt(job);
            assertThat(state.readReceipt(job)).isEmpty();
        }
    }
}
