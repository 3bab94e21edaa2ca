package dev.tarn.core.lake;

import dev.tarn.core.error.JobFailure;
import java.util.ServiceLoader;

/** Opens the tables of one format. Its library is loaded only when it opens one. */
public interface LakeFormat {
    String DELTA = "Delta";
    String ICEBERG = "Iceberg";

    String name();

    /** Throws a {@link JobFailure} if there is no such table or version, or if it has a feature that Tarn lacks. */
    LakeTable open(LakeStorage storage, TableVersion version);

    static LakeFormat named(String name) {
        return ServiceLoader.load(LakeFormat.class, LakeFormat.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(format -> format.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
