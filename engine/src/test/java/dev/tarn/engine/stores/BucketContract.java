package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Location;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.peek.Peek;
import dev.tarn.engine.stores.FaultProxy.Fault;
import dev.tarn.engine.stores.FaultProxy.Request;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a remote store adds to the contract. Tarn reaches it through a proxy, which sees and spoils its requests. */
abstract class BucketContract extends StoreContract {
    static final String BUCKET = "data";

    FaultProxy proxy;

    abstract int serverPort();

    /** What Tarn needs to be let in. */
    abstract Map<String, String> credentials();

    /** What is under the test's folder and neither completed nor aborted, if the store can abort. */
    abstract List<String> openUploads() throws IOException;

    /** The store's settings, given the proxy's URL. */
    String options(String url) {
        return "endpoint = '" + url + "'";
    }

    @Override
    Settings settings() throws IOException {
        return super.settings().withEnvironment(credentials()::get);
    }

    void configure(String store, String options) throws IOException {
        sandbox.write("tarn.toml", "[stores.'%s']\n%s".formatted(store, options));
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new FaultProxy(serverPort());
        configure(store(), options(proxy.url()) + "\nattempts = 4");
    }

    @AfterEach
    void stopProxy() throws IOException {
        proxy.close();
    }

    private List<List<Long>> rangesOf(String name) {
        return proxy.requests().stream()
                .filter(request -> request.target().contains(name))
                .flatMap(request -> request.range().stream())
                .toList();
    }

    @Test
    void aLargeFileGoesUpInParts() throws IOException {
        assertThat(roundTripOnManyAus("csv", "Csv"))
                .filteredOn(Request::sendsPart)
                .hasSizeGreaterThan(2);
    }

    /** Returns the requests that wrote it. */
    List<Request> roundTripOnManyAus(String extension, String format) throws IOException {
        String rows = rows(500_000);
        sandbox.write("rows.csv", rows);
        long size = succeed(copy("rows.csv", "Csv()", "~/large." + extension, format + "()"))
                .outputs()
                .get(0)
                .bytes();
        List<Request> writes = proxy.requests();

        proxy.inject(request -> Fault.NONE);
        JobReport report = succeed(copy("~/large." + extension, format + "()", "out.csv", "Csv(quoting:false)"));
        assertLocal("out.csv", rows);
        assertThat(report.stages().get(report.stages().size() - 1).vertices()).isGreaterThan(2);
        assertThat(rangesOf("large")).allMatch(range -> range.get(1) - range.get(0) < 4 << 20);
        // A compressed file is surveyed first, and each vertex reads a little around its split.
        long vertices =
                report.stages().stream().mapToLong(stage -> stage.vertices()).sum();
        assertThat(proxy.bytesAnswered()).isBetween(size, size * report.stages().size() + (vertices << 20));
        return writes;
    }

    @Test
    void onlyTheUsedColumnsOfParquetAreFetched() throws IOException {
        sandbox.write("rows.csv", rows(200_000));
        long size = succeed(copy("rows.csv", "Csv()", "~/a.parquet", "Parquet()"))
                .outputs()
                .get(0)
                .bytes();
        proxy.inject(request -> Fault.NONE);
        succeed("""
                @r = EXTRACT id int, name string FROM "~/a.parquet" USING Extractors.Parquet();
                OUTPUT (SELECT MAX(id) AS most FROM @r) TO "out.csv" USING Outputters.Csv();""");
        assertLocal("out.csv", "199999\r\n");
        assertThat(proxy.bytesAnswered()).isLessThan(size / 3);
    }

    @Test
    void aListingHasTheLongestPrefixAndEveryPageAndEachFileCostsOneRequest() throws IOException {
        List<Integer> all = IntStream.rangeClosed(0, 1000).boxed().toList();
        List<Integer> ids = all.stream().filter(id -> id % 25 == 0).toList();
        Concurrently.forEach(
                all,
                id -> put(
                        "many/part-%04d.%s".formatted(id, ids.contains(id) ? "csv" : "txt"),
                        "id,name\n" + id + ",x\n"));
        succeed(copy("~/many/part-{*}.csv", "Csv(header:true)", "out.csv", "Csv(quoting:false)"));
        assertThat(sandbox.lines("out.csv"))
                .isEqualTo(ids.stream().map(id -> id + ",x").toList());
        assertThat(proxy.requests())
                .hasSize(ids.size() + 2)
                .filteredOn(Request::lists)
                .hasSize(2)
                .allMatch(request ->
                        URLDecoder.decode(request.target(), UTF_8).contains("prefix=" + folder + "many/part-"));
    }

    @Test
    void aFileThatIsReplacedInMidJobFailsIt() throws IOException {
        String rows = rows(100_000);
        put("in.csv", rows);
        var replaced = new AtomicBoolean();
        proxy.inject(request -> {
            synchronized (replaced) {
                if (request.range().filter(range -> range.get(0) > 0).isPresent() && !replaced.getAndSet(true)) {
                    assertThatCode(() -> put("in.csv", rows.replace('a', 'b'))).doesNotThrowAnyException();
                }
            }
            return Fault.NONE;
        });
        assertThat(failureOf(copy("~/in.csv", "out.csv"))).contains("in.csv: it changed while the job ran");
        assertThat(replaced).isTrue();
        assertThat(sandbox.root().resolve("out.csv")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"THROTTLE", "SERVER_ERROR", "DROP", "LOSE_ANSWER"})
    void everyRequestMayFailTwice(Fault fault) throws IOException {
        String rows = rows(20_000);
        put("in/a.csv", rows);
        put("out/0000009.csv", "older");
        Map<String, Integer> tries = new ConcurrentHashMap<>();
        proxy.inject(request -> tries.merge(request.method() + request.target() + request.range(), 1, Integer::sum) <= 2
                ? fault
                : Fault.NONE);
        succeed(RunMode.ONE_AU, copy("~/in/{*}.csv", "~/out/{*}.csv") + copy("~/in/a.csv", "~/one.csv"));

        assertThat(tries)
                .hasSizeGreaterThan(8)
                .allSatisfy((request, count) -> assertThat(count).isGreaterThan(2));
        assertThat(names()).containsExactly("in/a.csv", "one.csv", "out/0000000.csv");
        assertThat(List.of(text("one.csv"), text("out/0000000.csv"))).allMatch(rows::equals);
    }

    @Test
    void aCutDownloadGoesOnWhereItStopped() throws IOException {
        String rows = rows(20_000);
        put("in.csv", rows);
        proxy.inject(request -> Fault.CUT_ANSWER);
        succeed(copy("~/in.csv", "out.csv"));
        assertLocal("out.csv", rows);
        assertThat(rangesOf("in.csv")).hasSizeGreaterThan(30);
        assertThat(proxy.bytesAnswered()).isLessThan(2L * rows.length());
    }

    @Test
    void aStoreThatKeepsFailingFailsTheJobAndItsUploadsAreAborted() throws IOException {
        put("in.csv", "1,a\n");
        proxy.inject(request -> request.range().isPresent() ? Fault.SERVER_ERROR : Fault.NONE);
        assertThat(failureOf(copy("~/in.csv", "~/out.csv")))
                .contains(spelled("Cannot read ~/in.csv: the server keeps answering HTTP 503"));
        assertThat(rangesOf("in.csv")).hasSize(4);
        assertThat(openUploads()).isEmpty();
        sandbox.assertTidy();
    }

    @Test
    void deniedAccessIsNotRetriedAndAnOutputIsTriedBeforeAnyWork() throws IOException {
        put("in.csv", "1,a\n");
        proxy.inject(request -> Fault.DENY);
        assertThat(failureOf(copy("~/in.csv", "out.csv")))
                .contains(spelled("Cannot read ~/in.csv: access is denied (HTTP 403"));
        assertThat(proxy.requests()).hasSize(1);

        for (String output : List.of("~/out.csv", "~/out/{*}.csv")) {
            proxy.inject(request -> request.method().startsWith("P") ? Fault.DENY : Fault.NONE);
            assertThat(failureOf(copy("~/in.csv", output))).contains(spelled("Cannot write ~/out"), "access is denied");
            assertThat(rangesOf("in.csv")).isEmpty();
        }
    }

    @Test
    void aMissingBucketIsNamed() throws IOException {
        String missing = store().replace(BUCKET, "nowhere");
        configure(missing, options(proxy.url()));
        sandbox.write("in.csv", "1,a\n");
        for (String script : List.of(
                copy(missing + "/a.csv", "out.csv"),
                copy(missing + "/{*}.csv", "out.csv"),
                copy("in.csv", missing + "/a.csv"))) {
            assertThat(failureOf(script)).contains(missing, "nowhere does not exist");
        }
    }

    @Test
    void aPathThatCannotBeRightIsRefusedWithNoRequest() throws IOException {
        sandbox.write("in.csv", "1,a\n");
        assertThat(failureOf(copy("~/a.csv?sv=1&sig=x", "out.csv"))).contains("may not hold credentials");
        assertThat(failureOf(copy("~/%2e%2e/a.csv", "out.csv"))).contains("has a '..'");
        assertThat(failureOf(copy("in.csv", "~/" + "long/".repeat(205) + "a.csv")))
                .contains("longer than 1024 bytes");
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void missingCredentialsAreExplained() throws IOException {
        // Azure sends a token only over TLS. Nothing is sent at all, since there is none.
        configure(store(), options(proxy.url().replace("http:", "https:")).replace("anonymous = true", ""));
        assertThat(Command.run(sandbox, Map.of(), spelled(copy("~/in.csv", "out.csv"))))
                .contains(spelled("Cannot read ~/in.csv: no usable credentials"));
    }

    @Test
    void aCommitThatIsCutOffIsFinishedByTheNextRunWithTheSameSettings() throws IOException {
        sandbox.write("in.csv", "1,new\n");
        put("b.csv", "old");
        proxy.inject(
                request -> request.completes() && request.target().contains("b.csv") ? Fault.SERVER_ERROR : Fault.NONE);
        assertThat(failureOf(copy("in.csv", "~/a.csv") + copy("in.csv", "~/b.csv")))
                .contains(spelled("Cannot publish ~/b.csv"), "The next run completes");
        assertThat(List.of(text("a.csv"), text("b.csv"))).containsExactly("1,new\r\n", "old");

        assertThat(failureOf(copy("in.csv", "~/b.csv"))).contains("An earlier job's commit");
        configure(store(), options("http://127.0.0.1:" + serverPort()));
        assertThat(Sandbox.messages(
                        run(RunMode.ONE_AU, copy("in.csv", "local.csv")).diagnostics()))
                .contains("settings lead elsewhere");
        assertThat(text("b.csv")).isEqualTo("old");

        configure(store(), options(proxy.url()));
        proxy.inject(request -> Fault.NONE);
        succeed(copy("in.csv", "local.csv"));
        assertThat(text("b.csv")).isEqualTo("1,new\r\n");
        assertThat(openUploads()).isEmpty();
    }

    @Test
    void anotherEnginesFileFailsTheJobOrIsOverwritten() throws IOException {
        sandbox.write("in.csv", "1,a\n");
        List<String> kept = List.of("out/id=2/_SUCCESS", "out/id=2/deeper/a.csv", "out/top.csv", "outer/id=2/a.csv");
        for (String name : kept) {
            put(name, "mine");
        }
        put("out/id=2/p0000000.csv", "older");
        String pattern = "~/out/id={id}/p{*}.csv";
        assertThat(succeed(copy("in.csv", pattern)).outputs().get(0).olderPartitions())
                .isOne();

        put("out/id=1/000000_0", "theirs");
        assertThat(failureOf(copy("in.csv", pattern))).contains("000000_0 is not a part");
        succeed(copy("in.csv", "Csv()", pattern, "Csv(overwrite:true)"));
        assertThat(names()).containsAll(kept).contains("out/id=1/p0000000.csv").hasSize(kept.size() + 1);
    }

    @Test
    void aReceiptIsUnfinishedUntilEveryUploadIsComplete() throws IOException {
        sandbox.write("in.csv", "1,new\n");
        Path receipt = sandbox.home().resolve("receipt");
        proxy.inject(request -> request.completes() ? Fault.SERVER_ERROR : Fault.NONE);
        sandbox.job(new Engine(1 << 28), 1, settings(), spelled(copy("in.csv", "~/a.csv")))
                .run(
                        new Receipt(UUID.randomUUID(), receipt, report -> "done"),
                        ResultFormat.CSV,
                        receipt.resolveSibling("results"));
        run(RunMode.ONE_AU, copy("in.csv", "local.csv"));
        assertThat(receipt).doesNotExist();
        assertThat(Transaction.unfinished(receipt)).hasContent("done");

        proxy.inject(request -> Fault.NONE);
        succeed(copy("in.csv", "local.csv"));
        assertThat(text("a.csv")).isEqualTo("1,new\r\n");
        assertThat(receipt).hasContent("done");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterAKillTheNextRunFinishesARecordedCommitAndAbortsAnyOther(boolean recorded) throws Exception {
        put("in.csv", "1,a\n");
        var reached = new CountDownLatch(1);
        proxy.inject(request -> {
            if (recorded ? !request.completes() : request.range().isEmpty()) {
                return Fault.NONE;
            }
            reached.countDown();
            return Fault.NEVER_ANSWER;
        });
        Process job = Command.start(sandbox, credentials(), spelled(copy("~/in.csv", "~/out.csv")));
        try {
            assertThat(reached.await(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            job.destroyForcibly().waitFor();
        }
        assertThat(names()).containsExactly("in.csv");

        proxy.inject(request -> Fault.NONE);
        succeed(copy("~/in.csv", "~/other.csv"));
        assertThat(names().contains("out.csv")).isEqualTo(recorded);
        assertThat(openUploads()).isEmpty();
    }

    @Test
    void aCancelledJobDoesNotWaitForASilentStore() throws IOException {
        put("in.csv", "1,a\n");
        Job job = sandbox.job(new Engine(256 << 20), 1, settings(), spelled(copy("~/in.csv", "~/out.csv")));
        proxy.inject(request -> {
            if (request.range().isEmpty()) {
                return Fault.NONE;
            }
            job.cancel();
            return Fault.NEVER_ANSWER;
        });
        assertThat(job.run().result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(rangesOf("in.csv")).hasSize(1);
        assertThat(openUploads()).isEmpty();
        sandbox.assertTidy();
    }

    @Test
    void aConfinedScriptReachesItThroughAMountAndPeekLooksThere() throws IOException {
        put("open/in.csv", "id,name\n1,a\n");
        Settings confined = settings()
                .withMount("adl://lake", spelled("~/open"), sandbox.root())
                .confined(Set.of());
        JobReport report = sandbox.run(
                RunMode.ONE_AU,
                confined,
                copy("adl://lake/{*}.csv", "Csv(header:true)", "adl://lake/out/a.csv", "Csv()"));
        assertThat(report.outputs().get(0).files()).containsExactly(spelled("~/open/out/a.csv"));
        assertThat(text("open/out/a.csv")).isEqualTo("1,\"a\"\r\n");
        var locations = new Locations(sandbox.root(), confined);
        locations.checkReaches(Location.parse(spelled("~/open/out/a.csv")));
        assertThatThrownBy(() -> locations.checkReaches(Location.parse(spelled("~/opener.csv"))))
                .hasMessageContaining("under none of the mounts");
        assertThat(Peek.at(spelled("~/open/in.csv"), new Peek.Options(settings(), "utf-8", false, sandbox.spill()))
                        .statement())
                .contains("id int", spelled("FROM \"~/open/in.csv\""));
    }
}
