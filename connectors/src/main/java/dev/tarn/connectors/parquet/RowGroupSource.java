package dev.tarn.connectors.parquet;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.operator.Workspace;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * One row group of a file, and what its columns are read with.
 *
 * @param postponesPages whether a page may be left in the file until it is wanted
 */
record RowGroupSource(
        FileSource.Seekable file,
        RowGroup metadata,
        Format.Named format,
        Workspace workspace,
        GroupMemory memory,
        boolean postponesPages) {
    ColumnMetaData chunkOf(Shape.Leaf leaf) throws UnreadableFile {
        ColumnChunk chunk = Footer.chunkOf(metadata, leaf);
        if (chunk.isSetCrypto_metadata() || !chunk.isSetMeta_data()) {
            throw new UnreadableFile(
                    "its column '" + String.join(".", leaf.path()) + "' is encrypted",
                    "Write a copy without encryption.");
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new UnreadableFile("it only summarises other files", "Name the files that hold the rows.");
        }
        return chunk.getMeta_data();
    }
}
