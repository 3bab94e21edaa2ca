package dev.tarn.planner.sql.statement;

import com.google.common.collect.ImmutableMap;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.plan.Plan;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.FileOutput;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.sql.file.FolderOutput;
import dev.tarn.planner.sql.file.Option;
import dev.tarn.planner.sql.file.OptionList;
import dev.tarn.planner.sql.file.SqlPaths;
import dev.tarn.planner.sql.query.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The files of a table with Athena's {@code external_location}, which outlast it.
 *
 * @param format a connector's name, or empty for text
 * @param compression in lower case, or empty for the format's usual one
 */
record ExternalFiles(Option location, String format, String delimiter, String compression) {
    private static final Map<String, String> FORMATS =
            ImmutableMap.of("parquet", "Parquet", "avro", "Avro", "json", "Json", "textfile", "");
    private static final Map<String, Compression> OF_WHOLE_FILES =
            ImmutableMap.of("gzip", Compression.GZIP, "zstd", Compression.ZSTD, "none", Compression.NONE);
    private static final String HIVE_DELIMITER = "\u0001";

    /** Empty if the table's files are the catalog's own, whose format the options then do not choose. */
    static Optional<ExternalFiles> takenFrom(OptionList options) {
        String format = options.take("format")
                .map(option -> FORMATS.get(option.choice(FORMATS.keySet())))
                .orElse("Parquet");
        String delimiter = options.take("field_delimiter")
                .map(Option::character)
                .map(String::valueOf)
                .orElse(HIVE_DELIMITER);
        String compression = options.take("write_compression", "parquet_compression")
                .map(option -> format.equals("Parquet")
                        ? option.text().toLowerCase(Locale.ROOT).replaceFirst("^none$", "uncompressed")
                        : option.choice(format.equals("Avro") ? Set.of() : OF_WHOLE_FILES.keySet()))
                .orElse("");
        return options.take("external_location")
                .map(location -> new ExternalFiles(location, format, delimiter, compression));
    }

    private SqlPaths paths() {
        return new SqlPaths(location.scope(), location.span());
    }

    private String folder() {
        return FileFinder.requireName(location.text(), location.span());
    }

    TableDefinition.External definition() {
        // This refuses a folder that the script cannot reach.
        paths().resolve(folder());
        return new TableDefinition.External(paths().spell(folder()).replaceFirst("/*$", "/"), format, delimiter);
    }

    /** As in Athena, the folder must have no data yet. Only the table that the statement replaces may lose its files. */
    BoundScript.Output output(Relation rows, List<Integer> keys, Optional<Table> replaced, Span statement) {
        SqlPaths paths = paths();
        FileFinder.Resolved folder = paths.resolve(folder());
        paths.refuseWrittenUnder(folder.location());
        List<String> keyNames = Plan.select(rows.names(), keys);
        boolean overwrites = replaced.map(Table::definition)
                .filter(old -> definition().equals(old.external())
                        && old.partitionedBy().equals(keyNames))
                .isPresent();
        List<FoundFile> older = overwrites ? List.of() : paths.finder().filesUnder(folder, location.span());
        if (!older.isEmpty()) {
            throw location.wrong(
                    "names a folder that already has data, such as "
                            + older.get(0).name(),
                    "Delete those files, or name another folder. CREATE OR REPLACE TABLE replaces a table's own, in the same layout.");
        }
        Format plain = definition().toFormat();
        Format chosen = plain instanceof Format.Named named && format.equals("Parquet") && !compression.isEmpty()
                ? named.withDefault("compression", compression)
                : plain;
        String extension = format.isEmpty() ? "csv" : format.toLowerCase(Locale.ROOT);
        Compression packing = format.equals("Parquet") || format.equals("Avro")
                ? Compression.NONE
                : OF_WHOLE_FILES.getOrDefault(compression, Compression.GZIP);
        OutputPattern.Replaces replaces =
                overwrites ? OutputPattern.Replaces.MATCHING_FOLDERS : OutputPattern.Replaces.NOTHING;
        return new FolderOutput(folder(), FolderOutput.USUAL_STEM + "." + extension + packing.extension(), keys, false)
                .of(
                        rows,
                        destination ->
                                new FileOutput(destination, chosen, Set.of(extension), false, replaces, statement),
                        paths,
                        statement);
    }
}
