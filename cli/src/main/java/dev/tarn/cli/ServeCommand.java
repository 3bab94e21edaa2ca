package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cluster.coordinator.Coordinator;
import dev.tarn.cluster.rest.RestServer;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.service.JobService;
import dev.tarn.cluster.service.ServiceSettings;
import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.worker.Machine;
import dev.tarn.engine.JobOptions;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Runs the job service and its page.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand implements Callable<Integer> {
    static final int DEFAULT_PORT = 8276;

    @Spec
    private CommandSpec command;

    @Mixin
    private MachineArguments machine = new MachineArguments();

    @Option(names = "--port", paramLabel = "N", description = "Default: " + DEFAULT_PORT + ". With 0, any free one.")
    private int port = DEFAULT_PORT;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen. Default: 127.0.0.1, which only this machine reaches.")
    private String host = "127.0.0.1";

    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "The AUs that the service itself offers. Default: the cores available.")
    private int slots = Runtime.getRuntime().availableProcessors();

    @ArgGroup(exclusive = false)
    private @Nullable TlsFiles tls;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "A PEM certificate by which to trust workers.")
    private @Nullable Path authority;

    @Option(
            names = "--worker-port",
            paramLabel = "N",
            description = "The port that workers connect to. Default: any free one.")
    private int workerPort;

    @Override
    public Integer call() throws InterruptedException {
        Ranges.requirePort(command, "--port", port);
        Ranges.requirePort(command, "--worker-port", workerPort);
        Ranges.require(command, "--slots", slots, 0, MachineArguments.MOST_AUS);
        var log = new Log(command);
        JobOptions options = machine.options();
        ServiceSettings settings =
                tls == null ? ServiceSettings.of(options) : ServiceSettings.of(options, tls.certificate, tls.key);
        var address =
                new RestServer.Address(host, port, Optional.ofNullable(tls).map(TlsFiles::serving));
        Optional<Token> given = Token.fromEnvironment();

        Token token = given.or(() -> Token.keptIn(options.home())).orElseGet(() -> Token.createIn(options.home()));
        var coordinator = new Coordinator(
                new Coordinator.Settings(
                        new Machine("The service", slots, machine.heapBytes(), options),
                        new Address(host, workerPort),
                        token,
                        Optional.ofNullable(tls).map(files -> files.amongNodes(authority)),
                        settings.workerTimeout()),
                log);
        var service = new JobService(settings, coordinator, log);
        coordinator.onChange(service::poolChanged);
        var server = new RestServer(service, address, token, log);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            service.close();
            coordinator.close();
        }));
        greet(options, server, given.isPresent() ? Optional.empty() : Optional.of(token));
        service.poolChanged();
        new CountDownLatch(1).await();
        return Main.DONE;
    }

    /** A token that the operator gave is theirs to hand out, and stays out of the log. */
    private void greet(JobOptions options, RestServer server, Optional<Token> ownToken) {
        PrintWriter err = command.commandLine().getErr();
        err.println(
                "Serving " + options.root().toAbsolutePath().normalize() + " with " + Units.count(slots, "AU") + ".");
        if (tls == null && !new InetSocketAddress(host, port).getAddress().isLoopbackAddress()) {
            err.println("warning: Without --tls-cert, the token and the data cross the network as plain text.");
        }
        err.println("Open " + server.url()
                + ownToken.map(token -> "/#token=" + URLEncoder.encode(token.reveal(), UTF_8))
                        .orElse(""));
    }
}
