package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        subcommands = {
            HeadlineBenchmark.class,
            ShapesBenchmark.class,
            ScalingBenchmark.class,
            SerialBenchmark.class,
            FullSizeBenchmark.class,
            ClusterBenchmark.class,
            ConvertBenchmark.class,
            InferenceBenchmark.class,
            TpchBenchmark.class,
            SqlBenchmark.class,
            SparkBenchmark.class,
            StoresBenchmark.class,
            LoadBenchmark.class,
            TablesBenchmark.class,
            MemoryBenchmark.class,
            StartupBenchmark.class,
            CSharpBenchmark.class,
            BesideBenchmark.class,
            AdviceBenchmark.class,
            ServiceBenchmark.class
        },
        footer = "  jmh       Runs the JMH benchmarks, with JMH's own arguments.")
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0 && arguments[0].equals("jmh")) {
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(arguments, 1, arguments.length));
        } else {
            System.exit(new CommandLine(new Benchmarks()).execute(arguments));
        }
    }

    static Path checkout() {
        return Path.of(System.getProperty("tarn.checkout", "")).toAbsolutePath();
    }

    /** Generated data is kept here between runs. */
    public static Path dataFolder() {
        return checkout().resolve("benchmarks/target/data");
    }
}
