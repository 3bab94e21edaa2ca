package dev.tarn.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.Buckets;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Hosts;
import dev.tarn.engine.host.LocalHosts;
import dev.tarn.engine.host.Machines;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.host.StartOver;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.engine.segment.Segment;
import dev.tarn.executor.vertex.VertexRunner;
import dev.tarn.planner.physical.Capacity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a job makes of all that its host tells it. */
class HostReportsTest {
    private static final String COPY = """
            @r = EXTRACT id int FROM "in.csv" USING Extractors.Csv(rejects:"bad.csv");
            OUTPUT @r TO "p{*}.csv" USING Outputters.Csv();""";

    private final Sandbox sandbox;
    private final List<Relay> hosts = new ArrayList<>();
    private UnaryOperator<Manifest> reporting = manifest -> manifest;

    HostReportsTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        sandbox.write("in.csv", "1\nx\n2\n");
    }

    /** A local host whose manifests a test may change. It misses one AU-second, and one more whenever a later host opens. */
    private final class Relay extends Host {
        private final Host local;

        Relay(Host local, Services services) {
            super(services);
            this.local = local;
            hosts.add(this);
        }

        @Override
        public Capacity capacity() {
            return local.capacity();
        }

        @Override
        public int cores() {
            return local.cores();
        }

        @Override
        protected Shuffle keep(StageLedger ledger, Delivery delivery) {
            return local.shuffle(ledger, delivery);
        }

        @Override
        public void write(Assignments work, Delivery delivery) {
            local.write(
                    work,
                    new Delivery(
                            delivery.placements(),
                            (attempt, outcome) -> delivery.receiver()
                                    .accept(
                                            attempt,
                                            new AttemptWriter.Outcome(
                                                    outcome.result(), reporting.apply(outcome.manifest())))));
        }

        @Override
        public Optional<Machines> machines() {
            return local.machines();
        }

        @Override
        protected void release() {
            local.close();
        }

        @Override
        public Buckets bucketsOf(Shuffle shuffle) {
            return local.bucketsOf(shuffle);
        }

        @Override
        public double auSecondsMissed() {
            return hosts.size() - hosts.indexOf(this);
        }
    }

    private JobReport run(String script) throws IOException {
        var local = new LocalHosts(new MemoryBudget(128 << 20), Tuning.DEFAULT, VertexRunner::run);
        var relays = new Hosts() {
            @Override
            public Capacity capacity(int au) {
                return local.capacity(au);
            }

            @Override
            public Host open(int au, Host.Services services) {
                return new Relay(local.open(au, services), services);
            }
        };
        return sandbox.run(new Engine(512 << 20, relays), 1, script);
    }

    @Test
    void aJobWithNoStagePaysOnlyForTheAusThatItHolds() throws IOException {
        assertThat(run("CREATE DATABASE D;").auSecondsMissed()).isEqualTo(1);
    }

    @Test
    void aJobThatCompilesAgainPaysOnlyForTheAusThatItHolds() throws IOException {
        reporting = manifest -> {
            if (hosts.size() == 1) {
                throw new StartOver("SV1");
            }
            return manifest;
        };
        assertThat(run(COPY).auSecondsMissed()).isEqualTo(2 + 1);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aFileOutsideAVertexsFolderIsNeitherMovedNorRead(boolean asRejects, boolean byItsName) throws IOException {
        Path other = sandbox.write(".segment-0", "other\n");
        reporting = manifest -> {
            Segment own = manifest.segments().get(0);
            String folder = asRejects
                    ? requireNonNull(manifest.rejects()).folder()
                    : own.stored().folder();
            var stray = byItsName
                    ? new FileSpan.Stored(folder, "../.segment-0", 0, 6)
                    : new FileSpan.Stored(other.resolveSibling("").toString(), ".segment-0", 0, 6);
            return asRejects
                    ? new Manifest(manifest.segments(), stray)
                    : new Manifest(List.of(new Segment(own.path(), stray, 0, own.pieces(), own.sample())), null);
        };
        assertThat(Sandbox.messages(run(COPY).diagnostics())).contains("a file that is not in its folder");
        assertThat(Sandbox.filesUnder(sandbox.root())).containsExactly(".segment-0", "in.csv");
    }
}
