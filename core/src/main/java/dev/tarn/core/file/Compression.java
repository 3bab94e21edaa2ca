package dev.tarn.core.file;

import java.util.Locale;

/** How a whole file is compressed. An output's name says that, and an input's first bytes. */
public enum Compression {
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2"),
    XZ(".xz"),
    /** Only for outputs. An input archive is a folder of files. */
    ZIP(".zip"),
    NONE("");

    private final String extension;

    Compression(String extension) {
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }

    public String removeFrom(String fileName) {
        return fileName.substring(0, fileName.length() - extension.length());
    }

    public static Compression of(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        for (Compression kind : values()) {
            if (name.endsWith(kind.extension)) {
                return kind;
            }
        }
        return NONE;
    }
}
