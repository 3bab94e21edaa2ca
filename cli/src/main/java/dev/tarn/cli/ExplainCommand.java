package dev.tarn.cli;

import dev.tarn.engine.Compilation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Prints a script's stages, and reads no rows.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private ScriptArguments script = new ScriptArguments();

    @Mixin
    private JobArguments arguments = new JobArguments();

    @Mixin
    private MachineArguments machine = new MachineArguments();

    @Override
    public Integer call() {
        Compilation compilation = script.newJob(arguments, machine).explain();
        Summary.print(compilation.diagnostics(), command.commandLine().getErr());
        command.commandLine().getOut().append(compilation.stages()).flush();
        return compilation.succeeded() ? Main.DONE : Main.FAILED;
    }
}
