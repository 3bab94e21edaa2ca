package dev.tarn.connectors.file;

import dev.tarn.connectors.compression.SplittableCodec;
import dev.tarn.connectors.compression.StoredBytes;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.result.ScanReport;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;

/** Surveys the compressed frames or blocks that start in a split. */
final class SurveyScan {
    private SurveyScan() {}

    static void run(VertexInput.Split split, StoredSource source, ScanReporter reporter) {
        SplittableCodec codec = SplittableCodec.of(split.file());
        StoredBytes stored = source.storedBytes();
        try {
            long start = split.exact() ? split.start() : codec.guessStart(stored, split.start(), split.end());
            reporter.startAt(start);
            reporter.endAt(start, 0);
            if (start < split.end()) {
                source.expect(split);
                Survey survey = codec.survey(stored, start, split.end());
                reporter.endAt(survey.nextBit(), 0);
                reporter.leaveSurvey(new ScanReport.Surveyed(survey.bytes(), survey.lastCells()));
            }
        } catch (ZipException | EOFException damage) {
            // It is left for the reader of the content to report.
            reporter.endAt(Checkpoint.NONE, 0);
        } catch (IOException e) {
            throw UnreadableFile.failure(split.file(), e);
        }
    }
}
