package dev.tarn.cluster.browse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * One line of a listing.
 *
 * @param path by which it is asked for. A folder's ends in a slash.
 * @param isFolder whether it has entries of its own, as an archive has too
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Entry(
        String name,
        String path,
        boolean isFolder,
        @Nullable Long bytes) {
    static Entry folder(String name, String path) {
        return new Entry(name, path, true, null);
    }
}
