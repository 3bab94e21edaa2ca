package dev.tarn.cluster.wire;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Calls in both directions over one channel. Any fault, silence included, closes it and fails the calls that are open. */
public final class Connection extends SimpleChannelInboundHandler<Envelope> implements Peer {
    private static final Frame NOTHING = new Frame(new Message.Done());

    private final Channel channel;
    private final EnvelopeDecoder decoder;
    private final AtomicLong calls = new AtomicLong();
    private final Map<Long, Call> open = new ConcurrentHashMap<>();
    private final CompletableFuture<String> closed = new CompletableFuture<>();
    private volatile Peer answerer = (request, notices) -> Peer.refuse("it has not shown the token");
    private volatile boolean trusted;

    private record Call(CompletableFuture<Frame> answer, Consumer<Message> notices) {}

    Connection(Channel channel, EnvelopeDecoder decoder) {
        this.channel = channel;
        this.decoder = decoder;
    }

    /** The answerer is called on the network's thread, which it must not hold up. */
    public void answerWith(Peer newAnswerer) {
        answerer = newAnswerer;
    }

    void trust() {
        trusted = true;
        decoder.trust();
    }

    boolean isTrusted() {
        return trusted;
    }

    /** Gives the reason, before any open call fails. */
    public CompletableFuture<String> whenClosed() {
        return closed;
    }

    /** This end's address, which the other end can therefore reach. */
    public String localHost() {
        return ((InetSocketAddress) channel.localAddress()).getAddress().getHostAddress();
    }

    @Override
    public CompletableFuture<Frame> call(Frame request, Consumer<Message> notices) {
        var call = new Call(new CompletableFuture<>(), notices);
        long number = calls.incrementAndGet();
        open.put(number, call);
        send(Envelope.Role.REQUEST, number, request);
        if (closed.isDone()) {
            failOpenCalls();
        }
        return call.answer();
    }

    private void send(Envelope.Role role, long call, Frame frame) {
        try {
            var unused = channel.writeAndFlush(new Envelope(role, call, frame).encode())
                    .addListener(written -> {
                        if (!written.isSuccess()) {
                            close(Peer.reasonOf(written.cause()));
                        }
                    });
        } catch (IOException e) {
            close(Peer.reasonOf(e));
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Envelope envelope) {
        if (closed.isDone()) {
            return;
        }
        Message message = envelope.frame().message();
        switch (envelope.role()) {
            case REQUEST -> answer(envelope.call(), envelope.frame());
            case NOTICE ->
                Optional.ofNullable(open.get(envelope.call()))
                        .ifPresent(call -> call.notices().accept(message));
            case ANSWER ->
                Optional.ofNullable(open.remove(envelope.call())).ifPresent(call -> settle(call, envelope.frame()));
            case HEARTBEAT -> {}
        }
    }

    private void answer(long call, Frame request) {
        var unused = answerer.call(request, notice -> send(Envelope.Role.NOTICE, call, new Frame(notice)))
                .exceptionally(failure -> new Frame(new Message.Refused(Peer.reasonOf(failure))))
                .thenAccept(answer -> send(Envelope.Role.ANSWER, call, answer));
    }

    private static void settle(Call call, Frame answer) {
        if (answer.message() instanceof Message.Refused refused) {
            call.answer().completeExceptionally(new Refusal(refused.reason()));
        } else {
            call.answer().complete(answer);
        }
    }

    /** The peer understood the request, and would not meet it. */
    public static final class Refusal extends IOException {
        Refusal(String reason) {
            super(reason);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent idle && idle.state() == IdleState.READER_IDLE) {
            close("it fell silent");
        } else if (event instanceof IdleStateEvent) {
            send(Envelope.Role.HEARTBEAT, 0, NOTHING);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close(Peer.reasonOf(cause));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close("the connection was closed");
    }

    public void close(String reason) {
        closed.complete(reason);
        var unused = channel.close();
        failOpenCalls();
    }

    private void failOpenCalls() {
        for (Long number : List.copyOf(open.keySet())) {
            Optional.ofNullable(open.remove(number))
                    .ifPresent(call -> call.answer().completeExceptionally(new IOException(closed.join())));
        }
    }
}
