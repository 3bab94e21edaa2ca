package dev.tarn.cli;

import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.security.Tls;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.worker.Machine;
import dev.tarn.cluster.worker.Membership;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "worker", description = "Adds this machine's slots to a service.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WorkerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private MachineArguments machine = new MachineArguments();

    @Option(
            names = "--join",
            required = true,
            paramLabel = "URL",
            description = "The service, as tarn serve printed it.")
    private String join;

    @Option(names = "--slots", paramLabel = "N", description = "The AUs that it offers. Default: the cores available.")
    private int slots = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where other workers reach it. Default: the address from which it reaches the service.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "N", description = "The port for other workers. Default: any free one.")
    private int port;

    @ArgGroup(exclusive = false)
    private @Nullable TlsFiles tls;

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            description = "A PEM certificate by which to trust the service and other workers.")
    private @Nullable Path authority;

    @Override
    public Integer call() {
        Ranges.require(command, "--slots", slots, 1, MachineArguments.MOST_AUS);
        Ranges.requirePort(command, "--port", port);
        URI url = ServiceArguments.url(command, "--join", join);
        if (url.getScheme().equalsIgnoreCase("https") == (tls == null)) {
            throw new ParameterException(
                    command.commandLine(),
                    "A worker has --tls-cert and --tls-key if, and only if, its service uses https.");
        }
        Token token = ServiceArguments.tokenFor(url);
        var service =
                new ServiceClient(url, token, Optional.ofNullable(authority).map(Tls::trusting));
        var membership = new Membership(
                new Membership.Settings(
                        service.host(),
                        service::invitation,
                        token,
                        Optional.ofNullable(tls).map(files -> files.amongNodes(authority)),
                        Optional.ofNullable(host),
                        port,
                        new Machine("A worker", slots, machine.heapBytes(), machine.options())),
                new Log(command));
        Runtime.getRuntime().addShutdownHook(new Thread(membership::close));
        membership.run();
        return Main.DONE;
    }
}
