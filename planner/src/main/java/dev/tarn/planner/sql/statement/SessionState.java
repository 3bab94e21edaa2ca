package dev.tarn.planner.sql.statement;

import com.google.common.collect.ImmutableMap;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.StoredFile;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a SQL script starts from, and leaves for the next one of its session.
 *
 * @param schema the one that {@code USE} chose
 * @param definitions of the temporary tables and views
 * @param files of the temporary tables, by their names in the folder
 * @param folder gives the place for those files. Without one, temporary tables end with their job and are never written.
 */
public record SessionState(
        ZoneId zone,
        CatalogKey schema,
        Map<CatalogKey, String> definitions,
        List<StoredFile> files,
        Optional<Supplier<Path>> folder) {
    public SessionState {
        definitions = ImmutableMap.copyOf(definitions);
        files = List.copyOf(files);
    }

    public static SessionState initial(Optional<Supplier<Path>> folder) {
        return new SessionState(
                ZoneId.of("UTC"),
                CatalogKey.MASTER.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA),
                Map.of(),
                List.of(),
                folder);
    }
}
