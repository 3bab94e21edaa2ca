package dev.tarn.engine.stores;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** A program that a test has started, and that listens on loopback. */
record Server(Process process, int port) implements AutoCloseable {
    /** The Maven profile {@code stores} sets it to where the programs are. */
    static final String PROGRAMS = "tarn.servers";

    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    static String program(String path) {
        return Path.of(System.getProperty(PROGRAMS)).resolve(path).normalize().toString();
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static Server start(ProcessBuilder command, int port, Path log) throws IOException, InterruptedException {
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        while (process.isAlive()) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return new Server(process, port);
            } catch (ConnectException notYet) {
                Thread.sleep(50);
            }
        }
        throw new IOException(command.command() + " ended. Has .ci/install-stores been run?\n" + Files.readString(log));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
