package dev.tarn.cluster.page;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.file.InputFile;
import dev.tarn.engine.JobReport;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.StringUtils;

/** All the files of one output as a zip archive, which is made as it is sent. */
final class OutputZip {
    private OutputZip() {}

    /** Where the output's pattern starts, with its last slash. */
    static String folderOf(JobReport.Output output) {
        String common = StringUtils.getCommonPrefix(Stream.concat(Stream.of(output.location()), output.files().stream())
                .toArray(String[]::new));
        return common.substring(0, common.lastIndexOf('/') + 1);
    }

    static Download of(JobReport.Output output, List<InputFile> files, Stores stores) {
        String folder = folderOf(output);
        String name = StringUtils.substringAfterLast(StringUtils.chop(folder), '/');
        return new Download(StringUtils.defaultIfEmpty(name, "output") + ".zip", "application/zip", out -> {
            // It is closed only after the last file, so that an archive which lacks one cannot pass for whole.
            var zip = new ZipOutputStream(out);
            // Compressing would take a core from the jobs.
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (InputFile file : files) {
                zip.putNextEntry(new ZipEntry(entryName(file.location().substring(folder.length()))));
                try (InputStream in = stores.open(file, 0)) {
                    in.transferTo(zip);
                }
            }
            zip.close();
        });
    }

    /** A store's key may have what would lead out of the folder that it is unpacked in. */
    private static String entryName(String path) {
        return path.replace("\\", "%5C")
                .replaceAll("(?<=^|/)\\.\\.(?=/|$)", "%2E%2E")
                .replaceFirst("^/", "%2F")
                .replaceFirst("^(\\w):", "$1%3A");
    }
}
