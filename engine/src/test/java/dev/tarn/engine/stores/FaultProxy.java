package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Passes HTTP requests on to a server byte for byte, so that their signatures hold, and spoils those that a test picks. */
public final class FaultProxy implements AutoCloseable {

    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytesAnswered = new AtomicLong();
    private final int serverPort;
    private volatile int bytesBeforeCut = 20_000;
    private volatile Function<Request, Fault> faults = request -> Fault.NONE;

    public enum Fault {
        NONE,
        THROTTLE,
        SERVER_ERROR,
        DENY,
        ASK_FOR_LOGIN,
        /** Before the server sees the request. */
        DROP,
        /** The server acts, and the client never hears of it. */
        LOSE_ANSWER,
        CUT_ANSWER,
        NEVER_ANSWER
    }

    public record Request(String method, String target, String head) {
        /** The first and last byte that it asks for. */
        Optional<List<Long>> range() {
            return Pattern.compile("(?im)^(?:x-ms-)?range: bytes=(\\d+)-(\\d+)")
                    .matcher(head)
                    .results()
                    .findFirst()
                    .map(range -> List.of(Long.parseLong(range.group(1)), Long.parseLong(range.group(2))));
        }

        boolean lists() {
            return target.contains("prefix=");
        }

        public boolean sendsPart() {
            return method.equals("PUT") && target.matches(".*(partNumber=|blockid=).*");
        }

        boolean completes() {
            return method.equals("POST")
                    ? target.contains("uploadId=")
                    : method.equals("PUT") && target.contains("comp=blocklist");
        }
    }

    public FaultProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> serve(client));
                }
            } catch (IOException closed) {
                // The test has ended.
            }
        });
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Also forgets the traffic so far. */
    public void inject(Function<Request, Fault> choice) {
        faults = choice;
        requests.clear();
        bytesAnswered.set(0);
    }

    void cutAfter(int bytes) {
        bytesBeforeCut = bytes;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    long bytesAnswered() {
        return bytesAnswered.get();
    }

    private void serve(Socket client) {
        try (client) {
            InputStream in = new BufferedInputStream(client.getInputStream());
            String head = readHead(in);
            byte[] body = in.readNBytes(Pattern.compile("(?im)^content-length: (\\d+)")
                    .matcher(head)
                    .results()
                    .mapToInt(length -> Integer.parseInt(length.group(1)))
                    .sum());
            var request = new Request(head.split(" ", -1)[0], head.split(" ", -1)[1], head);
            requests.add(request);
            Fault fault = faults.apply(request);
            OutputStream out = client.getOutputStream();
            switch (fault) {
                case THROTTLE -> refuse(out, 429);
                case SERVER_ERROR -> refuse(out, 503);
                case DENY -> refuse(out, 403);
                case ASK_FOR_LOGIN ->
                    out.write(
                            closing("HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm=\"a\"\r\nContent-Length: 0"));
                case DROP -> {}
                case NEVER_ANSWER -> in.transferTo(OutputStream.nullOutputStream());
                default ->
                    forward(
                            head,
                            body,
                            fault == Fault.LOSE_ANSWER ? OutputStream.nullOutputStream() : out,
                            fault == Fault.CUT_ANSWER ? bytesBeforeCut : Long.MAX_VALUE);
            }
        } catch (IOException hungUp) {
            // A client may lose interest in an answer.
        }
    }

    private void forward(String head, byte[] body, OutputStream out, long mostOfBody) throws IOException {
        try (var server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            server.getOutputStream().write(closing(head));
            server.getOutputStream().write(body);
            InputStream answer = new BufferedInputStream(server.getInputStream());
            out.write(closing(readHead(answer)));
            bytesAnswered.addAndGet(IOUtils.copyLarge(answer, out, 0, mostOfBody));
        }
    }

    /** One request to a connection keeps this simple. */
    private static byte[] closing(String head) {
        return (head.replaceAll("(?im)^(connection|keep-alive|upgrade|http2-settings):.*\r\n", "")
                                .stripTrailing() + "\r\nConnection: close\r\n\r\n")
                .getBytes(ISO_8859_1);
    }

    private static void refuse(OutputStream out, int status) throws IOException {
        out.write(closing("HTTP/1.1 " + status + " Refused\r\nContent-Length: 0\r\n"));
    }

    private static String readHead(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
