package dev.tarn.engine.host;

import dev.tarn.connectors.compression.SplittableCodec;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.result.Checksums;
import dev.tarn.core.result.ScanReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipException;

/** The only work on a split compressed file or zip entry that must go in order: handing on windows, and adding up checksums. */
final class SplitVerifier {
    private final Map<InputFile, List<Checkpoint>> checkpoints = new HashMap<>();

    /** For each split whose predecessor was accepted, the sum so far of the member that it starts in. */
    private final Map<Integer, Checksums.Sum> openSums = new HashMap<>();

    /** Takes each file's surveys in order. */
    void addSurvey(InputFile file, ScanReport scan) {
        List<Checkpoint> known =
                checkpoints.computeIfAbsent(file, unused -> new ArrayList<>(List.of(Checkpoint.START)));
        Checkpoint last = known.get(known.size() - 1);
        ScanReport.Surveyed found = scan.surveyed();
        if (found != null && scan.end() != last.bit() && scan.end() != Checkpoint.NONE) {
            known.add(new Checkpoint(
                    scan.end(), last.offset() + found.bytes(), Survey.resolve(found.lastCells(), last.window())));
        }
    }

    Map<InputFile, List<Checkpoint>> checkpoints() {
        return checkpoints;
    }

    /** Throws a {@link JobFailure} if a member that ends in this split has the wrong checksum. */
    void addChecksums(int position, InputFile file, Checksums checksums) {
        try {
            openSums.put(
                    position + 1,
                    SplittableCodec.of(file)
                            .follow(
                                    Objects.requireNonNullElse(openSums.remove(position), Checksums.Sum.EMPTY),
                                    checksums));
        } catch (ZipException e) {
            throw UnreadableFile.failure(file, e);
        }
    }
}
