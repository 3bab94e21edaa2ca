package dev.tarn.engine.catalog;

import dev.tarn.core.error.JobFailure;
import dev.tarn.planner.catalog.CatalogKey;
import java.util.List;
import java.util.Optional;

/**
 * What one commit does to the history of loaded files.
 *
 * @param forgotten the objects whose tables start afresh, before the loads
 */
record LoadChanges(List<CatalogKey> forgotten, List<Load> loads) {
    /** It conflicts unless the history still has the version that the job saw, or as then none. */
    record Load(CatalogKey table, String location, Optional<String> seen, String version) {
        JobFailure conflict() {
            return JobFailure.user(
                    "While this job ran, another loaded " + location + " into the table " + table
                            + ", so their changes conflict.",
                    "Nothing of this job was committed. Run it again, and it loads only what is left.");
        }
    }
}
