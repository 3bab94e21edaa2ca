package dev.tarn.executor.vertex;

import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.Findings;
import dev.tarn.executor.format.UnreadableFile;
import dev.tarn.executor.gzip.BlockFinder;
import dev.tarn.executor.gzip.Framing;
import dev.tarn.executor.gzip.Survey;
import dev.tarn.executor.plan.ScanReport;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.store.Decompression;
import java.io.IOException;
import java.io.InputStream;

/** Surveys the deflate blocks that start in a split. */
final class SurveyScan {
    private SurveyScan() {}

    static void run(Share.Split split, FileSource source, Findings findings) {
        try {
            long start = split.exact() ? split.start() : guessStart(split, source);
            findings.startAt(start);
            findings.endAt(start, 0);
            if (start < split.end()) {
                source.expect(split);
                try (InputStream stored = source.openStored(start / Byte.SIZE)) {
                    Framing framing = Decompression.framingOf(split.file()).orElseThrow();
                    Survey survey = Survey.of(stored, framing, start, split.end(), source.workspace()::checkCancelled);
                    findings.endAt(survey.nextBit(), 0);
                    findings.leaveSurvey(new ScanReport.Surveyed(survey.bytes(), survey.lastCells()));
                }
            }
        } catch (IOException e) {
            throw UnreadableFile.failure(split.file(), e);
        }
    }

    private static long guessStart(Share.Split split, FileSource source) throws IOException {
        try (InputStream stored = source.openStored(split.start() / Byte.SIZE)) {
            return BlockFinder.find(stored, split.start());
        }
    }
}
