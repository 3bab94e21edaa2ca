package dev.tarn.cli;

import dev.tarn.engine.Compilation;
import dev.tarn.engine.Job;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Compiles a script, and reads no rows.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private ScriptArguments script = new ScriptArguments();

    @Mixin
    private JobArguments arguments = new JobArguments();

    @Mixin
    private MachineArguments machine = new MachineArguments();

    @Option(names = "--syntax-only", description = "Only parses the script, so its files need not exist.")
    private boolean syntaxOnly;

    @Override
    public Integer call() {
        Job job = script.newJob(arguments, machine);
        Compilation compilation = syntaxOnly ? job.checkSyntax() : job.check();
        Summary.print(compilation.diagnostics(), command.commandLine().getErr());
        if (!compilation.succeeded()) {
            return Main.FAILED;
        }
        command.commandLine().getErr().println("No errors.");
        return Main.DONE;
    }
}
