package dev.tarn.benchmarks;

import static org.apache.iceberg.Files.localInput;
import static org.apache.iceberg.Files.localOutput;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;

/** Makes lake tables of Parquet files that have the columns {@code k} and {@code text}. */
final class LakeLogs {
    private static final Schema COLUMNS = new Schema(
            Types.NestedField.optional(1, "k", Types.LongType.get()),
            Types.NestedField.optional(2, "text", Types.StringType.get()));

    private LakeLogs() {}

    /** One commit, which adds all the files in the folder. */
    static void writeDelta(Path table) throws IOException {
        String field = "{'name':'%s','type':'%s','nullable':true,'metadata':{}}";
        String schema = "{'type':'struct','fields':[" + field.formatted("k", "long") + ","
                + field.formatted("text", "string") + "]}";
        var log = new StringBuilder("""
                {'protocol':{'minReaderVersion':1,'minWriterVersion':2}}
                {'metaData':{'id':'rows','format':{'provider':'parquet','options':{}},'schemaString':'%s','partitionColumns':[],'configuration':{}}}
                """.formatted(schema.replace("'", "\\'")));
        for (File file : FileUtils.listFiles(table.toFile(), null, false)) {
            log.append("{'add':{'path':'%s','partitionValues':{},'size':%d,'modificationTime':0,'dataChange':true}}\n"
                    .formatted(file.getName(), file.length()));
        }
        Files.writeString(
                Files.createDirectory(table.resolve("_delta_log")).resolve("0".repeat(20) + ".json"),
                log.toString().replace('\'', '"'));
    }

    /** One snapshot adds {@code rows.parquet}, and the next deletes the texts in {@code deleted.parquet}. */
    static void writeIceberg(Path folder, long rows, long deleted) {
        var metadata = new LocalMetadata(TableMetadata.newTableMetadata(
                COLUMNS,
                PartitionSpec.unpartitioned(),
                folder.toAbsolutePath().toString(),
                Map.of(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(COLUMNS)))));
        var table = new BaseTable(metadata, "rows", report -> {});
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withInputFile(localInput(table.location() + "/rows.parquet"))
                        .withRecordCount(rows)
                        .build())
                .commit();
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofEqualityDeletes(COLUMNS.findField("text").fieldId())
                        .withInputFile(localInput(table.location() + "/deleted.parquet"))
                        .withRecordCount(deleted)
                        .build())
                .commit();
        TableMetadataParser.write(metadata.current(), localOutput(metadata.metadataFileLocation("v1.metadata.json")));
    }

    /** Commits in memory. The library's own way to a folder needs Hadoop. */
    private static final class LocalMetadata implements TableOperations {
        private TableMetadata current;

        LocalMetadata(TableMetadata first) {
            current = first;
        }

        @Override
        public TableMetadata current() {
            return current;
        }

        @Override
        public TableMetadata refresh() {
            return current;
        }

        @Override
        public void commit(TableMetadata base, TableMetadata changed) {
            current = changed;
        }

        @Override
        public FileIO io() {
            return new LocalFiles();
        }

        @Override
        public String metadataFileLocation(String name) {
            return current.location() + "/metadata/" + name;
        }

        @Override
        public LocationProvider locationProvider() {
            return LocationProviders.locationsFor(current.location(), Map.of());
        }
    }

    private static final class LocalFiles implements FileIO {
        @Override
        public InputFile newInputFile(String path) {
            return localInput(path);
        }

        @Override
        public OutputFile newOutputFile(String path) {
            return localOutput(path);
        }

        @Override
        public void deleteFile(String path) {
            FileUtils.deleteQuietly(new File(path));
        }
    }
}
