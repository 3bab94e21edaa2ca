package dev.tarn.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Relays connections to a server on loopback, and holds back each request for a while, as distance would. */
final class SlowLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong requests = new AtomicLong();
    private final int serverPort;
    private final long delayMillis;

    private interface Hook {
        void beforeWrite() throws InterruptedException;
    }

    SlowLink(int serverPort, long delayMillis) throws IOException {
        this.serverPort = serverPort;
        this.delayMillis = delayMillis;
        threads.execute(this::acceptAll);
    }

    int port() {
        return listener.getLocalPort();
    }

    long requests() {
        return requests.get();
    }

    private void acceptAll() {
        try {
            while (true) {
                Socket client = listener.accept();
                var server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                // A request starts where the client speaks after the server has.
                var answered = new AtomicBoolean(true);
                threads.execute(() -> relay(server, client, () -> answered.set(true)));
                threads.execute(() -> relay(client, server, () -> {
                    if (answered.getAndSet(false)) {
                        requests.incrementAndGet();
                        Thread.sleep(delayMillis);
                    }
                }));
            }
        } catch (IOException closed) {
            // The benchmark has ended.
        }
    }

    private static void relay(Socket from, Socket to, Hook hook) {
        byte[] buffer = new byte[256 << 10];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                hook.beforeWrite();
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException ended) {
            // Closing both sides passes that on.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
