package dev.tarn.cluster.coordinator;

import dev.tarn.engine.sql.SqlSuite;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SqlOnWorkersTest extends SqlSuite {
    private static TestCluster cluster;

    @BeforeAll
    static void start(@TempDir Path folder) {
        cluster = TestCluster.ofWorkers(folder, 3);
        runOn(() -> cluster.pool().engineFor(3), 3);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }
}
