package dev.tarn.benchmarks;

import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "scaling",
        description = "Runs the headline job from one file, on one AU and with ORDER BY, beside its standard form.")
final class ScalingBenchmark implements Callable<Integer> {
    @Option(names = "--parts", description = "Gzip files that hold the views.")
    private int parts = 4;

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--aus-only", description = "Compares only 1 AU with all of them.")
    private boolean ausOnly;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var standard = new HeadlineQuery(ClickLog.standard(sizes.rows, parts), false);
        var gzip = new HeadlineVariant(standard, HeadlineVariant.Change.ONE_GZIP);

        Map<String, Contest.Contestant> forms = new LinkedHashMap<>();
        forms.put("standard", tarn(standard));
        forms.put("one .gz", tarn(gzip));
        forms.put("one .zip", tarn(new HeadlineVariant(standard, HeadlineVariant.Change.ONE_ZIP)));
        forms.put("ORDER BY", tarn(new HeadlineVariant(standard, HeadlineVariant.Change.ORDERED)));
        forms.put("1 AU", tarn(standard, "--au", "1"));
        forms.put("one .gz, 16 AUs", tarn(gzip, "--au", "16"));

        if (ausOnly) {
            forms.keySet().retainAll(Set.of("standard", "1 AU"));
        }
        Iterator<Contest.Result> results =
                Contest.run(List.copyOf(forms.values())).iterator();
        double first = 0;
        for (String form : forms.keySet()) {
            Contest.Result result = results.next();
            first = first == 0 ? result.seconds() : first;
            System.out.printf(
                    "%-16s %6.1f s  %5.2f GB  %5.2f times%n",
                    form, result.seconds(), result.peakBytes() / 1e9, result.seconds() / first);
        }

        return 0;
    }

    private Contest.Contestant tarn(Workload workload, String... options) {
        return Contest.tarn(workload, sizes.memory, sizes.runs, options);
    }
}
