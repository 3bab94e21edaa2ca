package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestCertificate;
import dev.tarn.cluster.TestService;
import dev.tarn.cluster.coordinator.TestCluster;
import dev.tarn.cluster.security.Tls;
import dev.tarn.engine.stores.S3Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The page of a service that is not alone. */
class DeploymentTest extends InBrowser {
    @Test
    void behindAProxyWithHttps() throws Exception {
        TestCertificate certificate = TestCertificate.forLoopback(folder);
        try (var proxy = new ReverseProxy(
                service.server.url(), Optional.of(Tls.serving(certificate.chain(), certificate.key())))) {
            signIn(proxy.url());
            browser.click("nav a", "New job");
            browser.click("button", "Submit");
            browser.click("#results button", "Download");
            assertThat(browser.downloaded("query-1.csv")).content().contains("Hello, Grace");
            assertThat(browser.complaints()).isEmpty();

            proxy.loses = call -> true;
            browser.awaitText("#trouble", "The service does not answer. A server before it said: HTTP 502.");
            assertThat(browser.text("#pool")).isEmpty();
            browser.click("#results button", "Download");
            browser.awaitText("#results .action", "HTTP 502");
            proxy.loses = call -> false;
            browser.awaitText("#pool", "in use");
            browser.awaitTexts("#trouble", List.of(""));
        }
    }

    @Test
    void aJobOnWorkers() throws Exception {
        service.close();
        try (var cluster = TestCluster.ofWorkers(folder, 2);
                var onWorkers = new TestService(folder, cluster.pool())) {
            onWorkers.write("in.csv", "k,n\na,1\nb,2\na,3\n");
            String job = onWorkers.run(
                    "language=sql&au=2",
                    "COPY (SELECT k, sum(n) FROM 'in.csv' GROUP BY k ORDER BY k) TO 'sums.parquet'");
            assertThat(onWorkers.get(job + "/Report").json().path("remote").asBoolean())
                    .isTrue();
            signIn(onWorkers.server.url());
            goTo(job.replace("/Jobs", "#/jobs"));
            browser.awaitTexts("#outputs td", List.of("a", "4", "b", "2"));
            browser.awaitText(".stage.done", "in.csv");
        }
        service = new TestService(folder, 0, "");
    }

    @Test
    @EnabledIfSystemProperty(named = S3Proxy.PROGRAMS, matches = ".+")
    void aBucketOfS3() throws Exception {
        Path bucket = Files.createDirectories(folder.resolve("buckets/lake"));
        Files.writeString(bucket.resolve("in.csv"), "city,n\nOslo,1\n");
        try (var s3 = new S3Proxy(folder)) {
            service.close();
            service = new TestService(folder, 1, """
                    [mounts]
                    "s3://lake" = "s3://lake"
                    [stores."s3://lake"]
                    endpoint = "http://127.0.0.1:%d"
                    """.formatted(s3.port()));
            open("#/new");
            browser.click("#entries button", "s3://lake");
            browser.click("#entries button", "in.csv");
            browser.awaitTexts("#file td", List.of("Oslo", "1"));

            browser.write("COPY (FROM 's3://lake/in.csv') TO 's3://lake/out.csv'");
            browser.click("button", "Submit");
            browser.awaitTexts("#outputs td", List.of("Oslo", "1"));
            browser.click("#outputs button", "Download");
            assertThat(browser.downloaded("out.csv")).hasContent("city,n\nOslo,1");
            service.run("language=sql", "COPY (SELECT 'Lima' AS city, 2 AS n) TO 's3://lake/out.csv'");
            browser.click("#outputs button", "Download");
            browser.awaitText("#outputs .action", "has been replaced");
        }
    }
}
