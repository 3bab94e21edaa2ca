package dev.tarn.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Runs a script, here or --on a service or Spark.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private ScriptArguments script = new ScriptArguments();

    @Mixin
    private Launch launch = new Launch();

    @Override
    public Integer call() throws InterruptedException {
        return launch.run(script::read, Summary.Detail.ALL);
    }
}
