package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("slow")
class KilledOnSharedFolderTest {
    private static final String REJECTS = "rejects:\"out/bad.csv\"";
    private static final String TO_PARTS = "OUTPUT @gated TO \"out/p{*}.csv\" USING Outputters.Csv(quoting:false);";

    private final WriterTrial trial;
    private final Sandbox sandbox;
    private final Path out;

    KilledOnSharedFolderTest(@TempDir Path folder) throws IOException {
        trial = new WriterTrial(folder, "sources.shop = {url = 'jdbc:sqlite:shop.db', writable = true}");
        sandbox = trial.sandbox;
        out = Files.createDirectory(sandbox.root().resolve("out"));
    }

    @AfterEach
    void stop() throws IOException {
        trial.close();
        sandbox.assertTidy();
    }

    /** Those of more than a bad row's size, the oldest first. */
    private List<Path> segments() {
        return FileUtils.listFiles(sandbox.folder().toFile(), null, true).stream()
                .filter(file -> file.getName().startsWith(".segment-") && file.length() > 100_000)
                .sorted(Comparator.comparingLong(File::lastModified))
                .map(File::toPath)
                .toList();
    }

    private void assertIsHalfWrittenAndHidden() throws IOException {
        assertThat(segments()).hasSizeGreaterThan(1);
        assertThat(Sandbox.filesUnder(out)).allMatch(name -> name.startsWith(".tarn-"));
    }

    private List<String> linesOfParts() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : Sandbox.filesUnder(out)) {
            lines.addAll(name.startsWith("p") ? sandbox.lines("out/" + name) : List.of());
        }
        return lines;
    }

    @Test
    void aFileAndItsRejectsOutliveTheirWriter() throws IOException {
        trial.start(REJECTS, "OUTPUT @gated TO \"out/all.csv\" USING Outputters.Csv(quoting:false);");
        trial.awaitGate();
        trial.kill();
        assertIsHalfWrittenAndHidden();
        trial.finishOnAnotherWorker();
        assertThat(sandbox.lines("out/all.csv")).isEqualTo(WriterTrial.lines());
        WriterTrial.assertAreTheRejects(sandbox.lines("out/bad.csv"));
    }

    @Test
    void aTableOutlivesItsWriter() throws IOException {
        trial.start("silent:true", "CREATE TABLE T(id int, day int, text string); INSERT T SELECT * FROM @gated;");
        trial.awaitGate();
        trial.kill();
        trial.finishOnAnotherWorker();
        sandbox.succeed(
                RunMode.ONE_AU, "OUTPUT (SELECT * FROM T) TO \"out/all.csv\" USING Outputters.Csv(quoting:false);");
        assertThat(sandbox.lines("out/all.csv")).isEqualTo(WriterTrial.lines());
    }

    @Test
    void aFileOutlivesTheWorkerThatJoinsIt() throws IOException {
        // A pipe in the last segment's place holds the worker up once it has copied the others.
        Path aside = sandbox.folder().resolve("aside");
        var last = new CompletableFuture<Path>();
        trial.tripwire.set("Concatenate", frame -> {
            Path segment = Iterables.getLast(segments());
            Files.move(segment, aside);
            new ProcessBuilder("mkfifo", segment.toString()).start().onExit().join();
            last.complete(segment);
        });
        trial.start("silent:true", "OUTPUT @rows TO \"out/all.csv\" USING Outputters.Csv(quoting:false);");
        trial.await(() -> last.isDone()
                && segments().stream().anyMatch(file -> file.toFile().length() > 10 << 20));
        trial.kill();
        assertIsHalfWrittenAndHidden();
        Files.move(aside, last.join(), StandardCopyOption.REPLACE_EXISTING);
        trial.finishOnAnotherWorker();
        assertThat(sandbox.lines("out/all.csv")).isEqualTo(WriterTrial.lines());
    }

    @Test
    void rowsForADatabaseOutliveTheWorkerThatTheyAreFetchedFrom() throws IOException {
        // Its first segment has been fetched by then, and must not count twice.
        Set<String> files = ConcurrentHashMap.newKeySet();
        trial.tripwire.setAt(
                (type, text) -> type.equals("Read")
                        && files.add(StringUtils.substringBetween(text, ".segment-", "\""))
                        && files.size() == 2,
                frame -> trial.kill());
        trial.start("silent:true", "OUTPUT @rows TO \"shop\" USING Outputters.Jdbc(table:\"loaded\", create:true);");
        trial.finishOnAnotherWorker();
        sandbox.succeed(RunMode.ONE_AU, """
                OUTPUT (SELECT * FROM EXTERNAL shop LOCATION "loaded") TO "out/all.csv" USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("out/all.csv")).isEqualTo(WriterTrial.lines());
    }

    @Test
    void aWriterThatWakesAfterTheCommitChangesNothing() throws IOException {
        trial.start(REJECTS, TO_PARTS);
        trial.awaitGate();
        TestCluster.signal(trial.victim, "STOP");
        assertIsHalfWrittenAndHidden();
        trial.finishOnAnotherWorker();
        List<String> published = Sandbox.filesUnder(out);

        trial.openGate();
        TestCluster.signal(trial.victim, "CONT");
        trial.cluster.awaitSlots(2);
        assertThat(Sandbox.filesUnder(out)).isEqualTo(published);
        assertThat(linesOfParts()).isEqualTo(WriterTrial.lines());
        WriterTrial.assertAreTheRejects(sandbox.lines("out/bad.csv"));
    }

    @Test
    void aJobThatDoesNotSucceedLeavesNothingOfADeadWriter() throws IOException {
        trial.start(REJECTS, TO_PARTS);
        trial.awaitGate();
        trial.kill();
        assertIsHalfWrittenAndHidden();
        assertThat(trial.cancel().result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aWorkerThatCannotSeeTheFolderSaysSo() throws IOException {
        // The worker then finds a folder of the same name, as on a disk of its own, but not what the job has put there.
        trial.tripwire.set("OpenStage", frame -> FileUtils.cleanDirectory(out.toFile()));
        trial.start("silent:true", TO_PARTS);
        assertThat(Sandbox.messages(trial.awaitEnd().diagnostics()))
                .contains("The worker on 127.0.0.1 cannot see the folder of " + out, "Mount the same storage");
        assertThat(out).isEmptyDirectory();
    }
}
