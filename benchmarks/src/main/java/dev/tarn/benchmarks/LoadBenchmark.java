package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Loads a CSV file into PostgreSQL, beside psql's \\copy. Run .ci/install-stores first.")
final class LoadBenchmark implements Callable<Integer> {
    private static final String TABLE =
            "CREATE TABLE orders (id bigint, customer integer, city text, price numeric(9, 2), placed timestamp)";
    private static final String FINGERPRINT = "SELECT count(*), sum(hashtext(orders::text)) FROM orders";

    @Option(names = "--rows")
    private long rows = 10_000_000;

    @Option(names = "--runs")
    private int runs = 3;

    private Path folder = Path.of("");

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The server's user may be another, which cannot enter the checkout.
        folder = Files.createTempDirectory("tarn-load");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        int port = StoresBenchmark.freePort();
        String password = UUID.randomUUID().toString();
        Files.writeString(folder.resolve("password"), password);
        try {
            onServer(
                    "initdb",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--username=tarn",
                    "--auth=scram-sha-256",
                    "--pwfile=password");
            onServer("pg_ctl", "start", "--wait", "--log=log", "--options=-h 127.0.0.1 -k '' -p " + port);
            try {
                compare("postgresql://127.0.0.1:" + port + "/postgres?user=tarn&password=" + password);
            } finally {
                onServer("pg_ctl", "stop", "--mode=immediate");
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        return 0;
    }

    private void compare(String url) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("tarn.toml"), "sources.shop = { url = 'jdbc:" + url + "', writable = true }");
        Contest.runSql(folder, """
                COPY (SELECT range AS id, range * 7919 %% 1000003 AS customer, 'city ' || range %% 977 AS city,
                             (range * 31 %% 100000 / 100)::DECIMAL(9, 2) AS price, TIMESTAMP '2020-01-01' + to_seconds(range) AS placed
                      FROM range(%d)) TO 'orders.csv'""".formatted(rows));
        List<Contest.Program> loaders = List.of(
                here -> psql(url, "\\copy orders FROM 'orders.csv' (FORMAT csv, HEADER)"),
                here -> Contest.runSql(here, "INSERT INTO shop.orders FROM 'orders.csv'"));
        List<List<Measurement>> times = List.of(new ArrayList<>(), new ArrayList<>());
        Set<String> answers = new HashSet<>();
        for (int round = 0; round < runs; round++) {
            for (int loader = 0; loader < loaders.size(); loader++) {
                psql(url, "DROP TABLE IF EXISTS orders; " + TABLE + "; CHECKPOINT");
                times.get(loader).add(loaders.get(loader).run(folder));
                answers.add(psql(url, FINGERPRINT).lastLine());
            }
        }
        if (answers.size() != 1) {
            throw new IllegalStateException("The tables differ: " + answers);
        }
        Measurement psql = Measurement.median(times.get(0));
        Measurement tarn = Measurement.median(times.get(1));
        System.out.printf(
                "Equal tables: %s.%npsql %.1f s, Tarn %.1f s in %.2f GB: %.2f times as long.%n",
                answers, psql.seconds(), tarn.seconds(), tarn.peakBytes() / 1e9, tarn.seconds() / psql.seconds());
    }

    private Measurement psql(String url, String command) throws IOException, InterruptedException {
        return Measurement.of(
                folder,
                List.of(program("psql"), "--no-psqlrc", "--tuples-only", "--no-align", "--command=" + command, url));
    }

    /** PostgreSQL will not run as root. */
    private void onServer(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("runuser", "-u", "postgres", "--")
                        : List.of());
        command.addAll(List.of(program(program), "--pgdata=data"));
        command.addAll(List.of(arguments));
        Measurement.of(folder, command);
    }

    private static String program(String name) throws IOException {
        return Benchmarks.checkout()
                .resolve("target/servers/postgresql")
                .toRealPath()
                .resolve(name)
                .toString();
    }
}
