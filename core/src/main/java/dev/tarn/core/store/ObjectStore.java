package dev.tarn.core.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A store that can also be listed and written. */
public interface ObjectStore extends RemoteFiles {
    /** The name under which an object's metadata has its upload's mark. */
    String MARK = "tarnjob";

    /**
     * Some of what lies under a prefix, up to the next slash.
     *
     * @param folders the longer prefixes, each with its slash
     * @param next asks for the next page; it is empty after the last
     */
    record Page(List<StoredObject> objects, List<String> folders, String next) {}

    /** An object that is on its way, and cannot be seen yet. The mark is a UUID. */
    record Upload(String key, String id, String mark) {}

    /** Its URL, with no secret in it. Buckets of one name at two endpoints differ in this. */
    String address();

    /** The token is empty for the first page. */
    Page list(String prefix, String token) throws IOException;

    PartSizes partSizes();

    /** Fails if the key may not be written. */
    Upload begin(String key, String mark) throws IOException;

    /** Parts count from 1, and only the first may be empty. Returns the tag by which {@link #complete} knows it. Several machines may send the same part, with the same bytes. */
    String send(Upload upload, int part, Path content) throws IOException;

    /** Whether the parts are still there, in a store where another writer's commit discards them. */
    default boolean holds(Upload upload, List<String> tags) throws IOException {
        return true;
    }

    /** Makes the object appear, with the mark. Fails as {@code GONE} if the upload is no longer open. */
    void complete(Upload upload, List<String> tags) throws IOException;

    /** Whether the object that is there now came from the upload. */
    boolean isResultOf(Upload upload) throws IOException;

    /** May fail as {@code GONE}. */
    void abort(Upload upload) throws IOException;

    /** May fail as {@code GONE}. */
    void delete(String key) throws IOException;
}
