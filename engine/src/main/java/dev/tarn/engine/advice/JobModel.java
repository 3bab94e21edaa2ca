package dev.tarn.engine.advice;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.engine.config.Prices;
import java.util.List;

/** A job as its stages, each of which waits for the one before, and the time outside them that no AU shortens. */
final class JobModel {
    private final Prices prices;
    private final List<StageModel> stages;
    private final double outsideStages;

    JobModel(JobReport report) {
        prices = report.prices();
        stages = report.stages().stream()
                .map(stage -> new StageModel(stage, report.au(), report.cores(), !report.remote()))
                .toList();
        outsideStages = report.seconds()
                - report.stages().stream().mapToDouble(StageReport::seconds).sum();
    }

    double secondsOn(int au) {
        return outsideStages
                + stages.stream().mapToDouble(stage -> stage.secondsOn(au)).sum();
    }

    Advice.Choice choice(int au) {
        double seconds = secondsOn(au);
        return new Advice.Choice(au, seconds, prices.cost(au * seconds));
    }
}
