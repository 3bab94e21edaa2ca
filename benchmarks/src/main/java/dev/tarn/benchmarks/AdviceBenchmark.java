package dev.tarn.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.advice.Advice;
import dev.tarn.engine.report.ReportJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "advice",
        description = "Predicts 2 AUs from a run on 1, and the reverse, and compares each with a real run.")
final class AdviceBenchmark implements Callable<Integer> {
    private static final int PARTS = 4;
    private static final int SHIPPING_PRIORITY = 3;
    private static final int PRODUCT_PROFIT = 9;

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--scale", description = "Of TPC-H.")
    private double scale = 2;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClickLog log = ClickLog.standard(sizes.rows, PARTS);
        System.out.println("job                  1 AU s  predicted  error  2 AUs s  predicted  error");
        compare("headline", new HeadlineQuery(log, false));
        compare("CSV to Parquet", new Conversion(log, true, ""));
        compare("TPC-H Q3, .csv.gz", new TpchQuery(new TpchData(scale, false), SHIPPING_PRIORITY));
        compare("TPC-H Q9, Parquet", new TpchQuery(new TpchData(scale, true), PRODUCT_PROFIT));
        return 0;
    }

    private void compare(String name, Workload workload) throws IOException, InterruptedException {
        List<JobReport> onOne = new ArrayList<>();
        List<JobReport> onTwo = new ArrayList<>();
        for (int round = 0; round < sizes.runs; round++) {
            onOne.add(run(workload, 1));
            onTwo.add(run(workload, 2));
        }
        System.out.printf(
                "%-19s%s%s%n", name, columns(median(onOne), median(onTwo)), columns(median(onTwo), median(onOne)));
    }

    private static String columns(JobReport real, JobReport other) {
        double predicted = Advice.predict(other, real.au()).seconds();
        return "%8.1f %10.1f %+5.0f%% ".formatted(real.seconds(), predicted, 100 * (predicted / real.seconds() - 1));
    }

    /** The report stays beside the data, for a look at why a prediction was off. */
    private JobReport run(Workload workload, int au) throws IOException, InterruptedException {
        Path folder = workload.prepare();
        Path report = folder.resolve(workload.output() + "." + au + "-au.json");
        Contest.tarn(workload, sizes.memory, 1, "--au", String.valueOf(au), "--report", report.toString())
                .program()
                .run(folder);
        Files.delete(folder.resolve(workload.output()));
        return ReportJson.read(new ObjectMapper().readTree(report.toFile()));
    }

    private static JobReport median(List<JobReport> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(JobReport::seconds))
                .toList()
                .get(runs.size() / 2);
    }
}
