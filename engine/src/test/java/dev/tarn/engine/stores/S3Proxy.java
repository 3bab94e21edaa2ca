package dev.tarn.engine.stores;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** S3Proxy on loopback. While it runs, this process has its credentials. */
public final class S3Proxy implements AutoCloseable {
    /** The system property without which it cannot be started. */
    public static final String PROGRAMS = Server.PROGRAMS;

    static final String SECRET = "dummy-s3-secret";

    /** In the SDK's chain, these come before anything that the machine has. */
    private static final Map<String, String> PROPERTIES = Map.of(
            "aws.accessKeyId",
            "test",
            "aws.secretAccessKey",
            SECRET,
            "aws.region",
            "us-east-1",
            "aws.disableEc2Metadata",
            "true");

    private final Server server;

    /** Each folder in {@code data/buckets} is a bucket. */
    public S3Proxy(Path data) throws IOException, InterruptedException {
        int port = Server.freePort();
        Path settings = Files.writeString(
                data.resolve("s3.conf"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=test
                s3proxy.credential=%s
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%s
                """.formatted(port, SECRET, Files.createDirectories(data.resolve("buckets"))));
        server = Server.start(
                new ProcessBuilder(
                        Server.JAVA,
                        "-Xmx512m",
                        "-cp",
                        Server.program("s3proxy") + "/*",
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        settings.toString()),
                port,
                data.resolve("log"));
        System.getProperties().putAll(PROPERTIES);
    }

    public int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.close();
        PROPERTIES.keySet().forEach(System::clearProperty);
    }
}
