package dev.tarn.engine.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.VertexTime;
import dev.tarn.engine.config.Prices;
import dev.tarn.engine.host.SlotLog;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Reports that are made up, so that the right answers can be worked out by hand. Two busy AUs slow each other by 10%,
 * four by 15%, eight by 17.5% and sixteen by 18.75%.
 */
class AdviceTest {
    private static final Prices ONE_A_SECOND = new Prices("$", 3600, 0);
    private static final int MANY_CORES = 64;

    private static VertexTime vertex(int number, double start, double seconds, int parts) {
        return new VertexTime(
                number, false, SlotLog.State.FINISHED, start, seconds, (long) (seconds * 1e6), parts, false);
    }

    private static JobReport.StageReport stage(double seconds, VertexTime... times) {
        return stage(1, List.of(), 0, seconds, times);
    }

    private static JobReport.StageReport stage(
            int number, List<Integer> awaits, double joining, double seconds, VertexTime... times) {
        double used =
                joining + Stream.of(times).mapToDouble(VertexTime::seconds).sum();
        return new JobReport.StageReport(
                number,
                "SV" + number,
                awaits,
                awaits,
                List.of(),
                List.of(),
                times.length,
                times.length,
                times.length,
                times[0].start(),
                seconds,
                used,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                List.of(times));
    }

    private static JobReport job(int au, int cores, double outside, JobReport.StageReport... stages) {
        return job(au, cores, false, outside, stages);
    }

    private static JobReport job(int au, int cores, boolean remote, double outside, JobReport.StageReport... stages) {
        double seconds = outside
                + Stream.of(stages).mapToDouble(JobReport.StageReport::seconds).sum();
        return new JobReport(
                JobReport.Result.SUCCEEDED,
                au,
                cores,
                remote,
                seconds,
                0,
                ONE_A_SECOND,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                List.of(stages),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    @Test
    void serialTimeIsWhenOneVertexRunsOrNone() {
        JobReport report = job(
                2, 2, 3, stage(20, vertex(0, 1, 8, 1), vertex(1, 3, 2, 1), vertex(2, 11, 10, 1), vertex(3, 11, 7, 1)));
        assertThat(SerialTime.of(report, 0.5, 0.25, 30)).isEqualTo(new SerialTime(3.5, 9, 0, 0.25, 2, 30));
    }

    private static JobReport.StageReport fourOfTenSecondsInTurn() {
        return stage(40, vertex(0, 0, 10, 1), vertex(1, 10, 10, 1), vertex(2, 20, 10, 1), vertex(3, 30, 10, 1));
    }

    private static void assertPredicts(JobReport report, int au, double seconds) {
        Advice.Choice choice = Advice.predict(report, au);
        assertThat(choice.seconds()).isCloseTo(seconds, within(0.001));
        assertThat(choice.cost()).isCloseTo(au * choice.seconds(), within(0.001));
    }

    @ParameterizedTest
    @CsvSource({"1, 47", "2, 29", "3, 29.667", "4, 18.5", "100, 18.5"})
    void verticesThatCannotBeCutRunInWavesAndStagesWaitForEachOther(int au, double seconds) {
        JobReport report =
                job(1, MANY_CORES, 2, fourOfTenSecondsInTurn(), stage(2, List.of(1), 0, 5, vertex(0, 40, 5, 1)));
        assertPredicts(report, au, seconds);
    }

    @ParameterizedTest
    @CsvSource({"1, 30", "2, 21", "3, 11.333", "100, 11.333"})
    void stagesThatAwaitNothingShareTheAus(int au, double seconds) {
        JobReport report = job(
                1,
                MANY_CORES,
                0,
                stage(1, List.of(), 0, 10, vertex(0, 0, 10, 1)),
                stage(2, List.of(), 0, 10, vertex(0, 10, 10, 1)),
                stage(3, List.of(), 0, 10, vertex(0, 20, 10, 1)));
        assertPredicts(report, au, seconds);
    }

    @Test
    void itNamesTheCheapestTheBalancedAndTheFastest() {
        // The times are 55, 37, 37.7 and 26.5 seconds, so the products with cost are 3025, 2738, 4256 and 2809.
        Advice advice =
                Advice.on(job(1, MANY_CORES, 15, fourOfTenSecondsInTurn())).orElseThrow();
        assertThat(List.of(advice.cheapest(), advice.balanced(), advice.fastest()))
                .map(Advice.Choice::au)
                .containsExactly(1, 2, 4);
        assertThat(advice.curve()).map(Advice.Choice::au).containsExactly(1, 2, 3, 4, 6, 8);
    }

    @Test
    void moreAusCutAVertexOnlyAsFarAsItsInputAllows() {
        JobReport report = job(1, MANY_CORES, 0, stage(64, vertex(0, 0, 64, 16)));
        assertPredicts(report, 8, 8 * 1.175);
        assertPredicts(report, 64, 4 * 1.1875);
    }

    @Test
    void noNumberOfAusShortensTheJoiningOfOneFile() {
        assertPredicts(job(1, MANY_CORES, 0, stage(1, List.of(), 9, 64, vertex(0, 0, 64, 1000))), 64, 9);
    }

    @Test
    void everyAuPaysForWarmingUp() {
        var slowStart = new VertexTime(0, false, SlotLog.State.FINISHED, 0, 16, 10_000_000, 1, false);
        JobReport report = job(
                1,
                MANY_CORES,
                0,
                stage(46, slowStart, vertex(1, 16, 10, 1), vertex(2, 26, 10, 1), vertex(3, 36, 10, 1)));
        assertPredicts(report, 2, 6 + 20 * 1.1);
    }

    @Test
    void verticesThatSharedACoreAreNotTakenForLongOnes() {
        JobReport report = job(2, 1, 0, stage(20, vertex(0, 0, 20, 1), vertex(1, 0, 20, 1)));
        assertPredicts(report, 1, 20);
        assertPredicts(report, 2, 10 * 1.1);
    }

    @Test
    void aSecondAuInflatesOneGzipFileAndAThirdIsIdle() {
        var gzip = new VertexTime(0, false, SlotLog.State.FINISHED, 0, 100, 1L << 30, 1000, true);
        JobReport report = job(1, MANY_CORES, 0, stage(100, gzip));
        assertThat(Advice.predict(report, 2).seconds())
                .isBetween(50.0, 70.0)
                .isEqualTo(Advice.predict(report, 3).seconds());
        assertThat(Advice.predict(report, 16).seconds()).isBetween(100.0 / 16 + 1, 12.5);
    }

    @Test
    void onWorkersASecondAuHasASurveyToPayForAndAThirdHelpsToo() {
        var gzip = new VertexTime(0, false, SlotLog.State.FINISHED, 0, 100, 1L << 30, 1000, true);
        JobReport report = job(1, MANY_CORES, true, 0, stage(100, gzip));
        assertPredicts(report, 2, 140.0 / 2 * 1.1);
        assertPredicts(report, 3, 140.0 / 3 * (1 + 0.2 * 2 / 3));
    }

    @Test
    void idleAusArePartOfTheBill() {
        assertThat(job(3, MANY_CORES, 0, stage(10, vertex(0, 0, 10, 1))).idleCost())
                .isEqualTo(20);
    }
}
