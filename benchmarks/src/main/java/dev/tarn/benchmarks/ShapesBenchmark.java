package dev.tarn.benchmarks;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "shapes",
        description =
                "Runs the headline job on other shapes of data, and prints the time per byte written. DuckDB runs once.")
final class ShapesBenchmark implements Callable<Integer> {
    private static final int PARTS = 4;

    @Mixin
    private Sizes sizes = new Sizes();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, HeadlineQuery> shapes = new LinkedHashMap<>();
        shapes.put("standard", new HeadlineQuery(ClickLog.standard(sizes.rows, PARTS), false));
        shapes.put("sides swapped", new HeadlineQuery(ClickLog.standard(sizes.rows, PARTS), true));
        shapes.put("20,000 topics", shape(20_000, ClickLog.TopicType.INT, ClickLog.Views.CLUSTERED));
        shapes.put("64-bit topics", shape(300, ClickLog.TopicType.LONG, ClickLog.Views.CLUSTERED));
        shapes.put("string topics", shape(300, ClickLog.TopicType.STRING, ClickLog.Views.CLUSTERED));
        shapes.put("shuffled rows", shape(300, ClickLog.TopicType.INT, ClickLog.Views.SHUFFLED));
        shapes.put("one hot document", shape(300, ClickLog.TopicType.INT, ClickLog.Views.HOT));
        System.out.println("shape               Tarn s  peak GB  written MB  per byte  DuckDB s");
        double standard = 0;
        for (Map.Entry<String, HeadlineQuery> shape : shapes.entrySet()) {
            List<Contest.Result> results = Contest.run(List.of(
                    Contest.tarn(shape.getValue(), sizes.memory, sizes.runs), Contest.duckDb(shape.getValue(), 1)));
            Contest.Result tarn = results.get(0);
            double perByte = tarn.seconds() / tarn.outputBytes();
            standard = standard == 0 ? perByte : standard;
            System.out.printf(
                    "%-18s %7.1f %8.2f %11.0f %9.2f %9.1f%n",
                    shape.getKey(),
                    tarn.seconds(),
                    tarn.peakBytes() / 1e9,
                    tarn.outputBytes() / 1e6,
                    perByte / standard,
                    results.get(1).seconds());
        }
        return 0;
    }

    private HeadlineQuery shape(int topics, ClickLog.TopicType type, ClickLog.Views views) {
        return new HeadlineQuery(new ClickLog(sizes.rows, PARTS, topics, type, views), false);
    }
}
