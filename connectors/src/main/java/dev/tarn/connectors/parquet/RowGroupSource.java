package dev.tarn.connectors.parquet;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.operator.Workspace;

/**
 * One row group of a file, and what its columns are read with.
 *
 * @param postponesPages whether a page may be left in the file until it is wanted
 */
record RowGroupSource(
        FileSource.Seekable file,
        Group metadata,
        Format.Named format,
        Workspace workspace,
        GroupMemory memory,
        boolean postponesPages) {
    Chunk chunkOf(Shape.Leaf leaf) throws UnreadableFile {
        Chunk chunk = metadata.chunkOf(leaf);
        if (chunk.isEncrypted) {
            throw new UnreadableFile(
                    "its column '" + String.join(".", leaf.path()) + "' is encrypted",
                    "Write a copy without encryption.");
        }
        if (chunk.isInOtherFile) {
            throw new UnreadableFile("it only summarises other files", "Name the files that hold the rows.");
        }
        return chunk;
    }
}
