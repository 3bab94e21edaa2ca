package dev.tarn.cluster.coordinator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Passes connections on to the coordinator, and lets a test act once, on a frame of its choice that is bound for a worker. */
final class Tripwire implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final AtomicBoolean tripped = new AtomicBoolean();
    private volatile BiPredicate<String, String> trigger = (type, text) -> false;
    private volatile IOConsumer<byte[]> fault = frame -> {};

    Tripwire(int coordinatorPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket worker = listener.accept();
                var coordinator = new Socket(InetAddress.getLoopbackAddress(), coordinatorPort);
                worker.setTcpNoDelay(true);
                coordinator.setTcpNoDelay(true);
                pass(worker, coordinator, () -> worker.getInputStream().transferTo(coordinator.getOutputStream()));
                pass(
                        worker,
                        coordinator,
                        () -> watch(new DataInputStream(coordinator.getInputStream()), worker.getOutputStream()));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** At the first message of that type. The fault may change the frame. */
    void set(String type, IOConsumer<byte[]> newFault) {
        setAt((seen, text) -> seen.equals(type), newFault);
    }

    /** At the first message whose type and text pass the test. */
    void setAt(BiPredicate<String, String> test, IOConsumer<byte[]> newFault) {
        fault = newFault;
        trigger = test;
    }

    /** At the first vertex that the worker is given of a stage whose plan has that word. Others may overlap it. */
    void setAtStageWith(String word, IOConsumer<byte[]> newFault) {
        var opened = new AtomicBoolean();
        fault = newFault;
        trigger = (type, text) -> {
            opened.compareAndSet(false, type.equals("OpenStage") && text.contains(word));
            return opened.get() && type.equals("Run");
        };
    }

    boolean hasTripped() {
        return tripped.get();
    }

    private void watch(DataInputStream in, OutputStream out) throws IOException {
        int typeAt = 1 + Long.BYTES;
        while (true) {
            byte[] frame = in.readNBytes(in.readInt());
            if (trigger.test(new String(frame, typeAt + 1, frame[typeAt], US_ASCII), new String(frame, US_ASCII))
                    && !tripped.getAndSet(true)) {
                fault.accept(frame);
            }
            out.write(ByteBuffer.allocate(Integer.BYTES + frame.length)
                    .putInt(frame.length)
                    .put(frame)
                    .array());
        }
    }

    private static void pass(Socket one, Socket other, IORunnable copying) {
        inBackground(() -> {
            try (one;
                    other) {
                copying.run();
            }
        });
    }

    private static void inBackground(IORunnable work) {
        var thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // The other end then sees its own connection close.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
