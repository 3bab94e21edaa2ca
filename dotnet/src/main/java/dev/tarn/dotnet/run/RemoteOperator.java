package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Workspace;
import dev.tarn.dotnet.host.HostProcess;
import dev.tarn.dotnet.host.Protocol;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** An operator in a host. Between two batches of its results, the host is free for the vertex's other operators. */
final class RemoteOperator {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    private final int number = NUMBERS.incrementAndGet();
    private final HostProcess host;
    private final Definition definition;
    private final LongConsumer memory;
    private final Bytes request = new Bytes();
    private final Bytes reply = new Bytes();

    /** Answers the host's questions during a run. */
    interface Feed {
        Feed NONE = new Feed() {};

        /** The place is the number of an input, or an offset in a file. */
        default void read(long place, Bytes target) {
            throw new IllegalStateException("the request had all the input");
        }

        default long length() {
            throw new IllegalStateException("only a file has a length");
        }

        default void write(Bytes written) {
            throw new IllegalStateException("only an outputter writes");
        }
    }

    /** {@code memory} is told how much the host has. */
    RemoteOperator(HostProcess host, Definition definition, int batchRows, LongConsumer memory) {
        this.host = host;
        this.definition = definition;
        this.memory = memory;
        host.send(definition.appendTo(start(Protocol.Request.OPEN), batchRows));
    }

    /** For a vertex. */
    static RemoteOperator open(Definition definition, Workspace workspace) {
        HostPool.Lease lease = HostPool.leaseOf(workspace);
        var opened = new RemoteOperator(lease.host(), definition, workspace.batchRows(), lease.memory()::growTo);
        workspace.onClose(opened::close);
        return opened;
    }

    private Bytes start(Protocol.Request kind) {
        return Protocol.appendInt(Protocol.append(request.clear(), kind), number);
    }

    /** The start of the next run's request, for its input to be added to. */
    Bytes newRun() {
        return start(Protocol.Request.RUN);
    }

    /** {@code results} takes each batch, and says whether it wants more. */
    void run(Feed feed, Predicate<Bytes> results) {
        Protocol.Reply kind;
        do {
            kind = JobFailure.blaming(definition.call(0).site(), () -> exchange(feed));
            if (kind == Protocol.Reply.FAILED) {
                throw failure(Protocol.reader(reply));
            }
            memory.accept(host.residentBytes());
            start(Protocol.Request.MORE);
        } while (results.test(reply) && kind == Protocol.Reply.PART);
    }

    private Protocol.Reply exchange(Feed feed) {
        Protocol.Reply kind;
        try {
            host.send(request);
            do {
                kind = host.receive(reply);
            } while (answers(kind, feed));
        } catch (RuntimeException | Error e) {
            // It may be waiting for an answer.
            host.close();
            throw e;
        }
        return kind;
    }

    private boolean answers(Protocol.Reply kind, Feed feed) {
        Cancellation.check();
        if (kind == Protocol.Reply.READ) {
            feed.read(Words.getLong(reply.array(), 0), request.clear());
            host.send(request);
        } else if (kind == Protocol.Reply.MEASURE) {
            host.send(request.clear().appendWord(feed.length(), Long.BYTES));
        } else if (kind == Protocol.Reply.WRITE) {
            feed.write(reply);
        }
        return kind != Protocol.Reply.DONE && kind != Protocol.Reply.PART && kind != Protocol.Reply.FAILED;
    }

    private JobFailure failure(ByteBuffer report) {
        Expr.Apply call = definition.call(report.getInt());
        int row = report.getInt();
        String input = Protocol.text(report);
        String thrown = Protocol.text(report);
        if (report.get() != 0) {
            return host.outOfMemory().at(call.site());
        }
        String code = ((Detail.Foreign) call.detail()).text();
        JobFailure failure = JobFailure.user(
                        (code + " failed" + (input.isEmpty() ? "" : " on " + input) + ". " + thrown)
                                .replaceAll("\\p{Cc}+", " "),
                        "Correct the code, or filter out such input.")
                .at(call.site());
        return row < 0 ? failure : failure.inRow(row);
    }

    private void close() {
        try {
            if (host.isAlive()) {
                host.send(start(Protocol.Request.CLOSE));
            }
        } catch (JobFailure | CancellationException ended) {
            // The operator has gone with its host, and its work was done.
        }
    }
}
