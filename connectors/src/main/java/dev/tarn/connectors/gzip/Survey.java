package dev.tarn.connectors.gzip;

import dev.tarn.core.file.Checkpoint;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;
import java.util.zip.ZipException;

/**
 * How far some compressed blocks reach. Those of deflate are inflated without the window that they copy from. Their output is
 * then made of cells, each of which is either a byte or a mark for a place in that window.
 *
 * @param nextBit where the next block starts, or {@link Checkpoint#NONE}
 * @param bytes of content
 * @param lastCells those that make the next block's window
 */
public record Survey(long nextBit, long bytes, String lastCells) {
    public static final Survey NO_MORE = new Survey(Checkpoint.NONE, 0, "");
    private static final int FIRST_MARK = 256;
    private static final String UNKNOWN_WINDOW = new String(
            IntStream.range(FIRST_MARK, FIRST_MARK + DeflateDecoder.WINDOW).toArray(), 0, DeflateDecoder.WINDOW);

    /**
     * Stops where {@link BlockFinder} would start from {@code endBit}. Damage ends it too, and is left for the reader of the
     * content to report. The source stands at the first bit's byte.
     */
    public static Survey of(InputStream source, Framing framing, long fromBit, long endBit, Runnable checkCancelled)
            throws IOException {
        var input = new BitInput(source, fromBit);
        var decoder = DeflateDecoder.ofCells(input);
        decoder.restart(fromBit == 0 ? "" : UNKNOWN_WINDOW);
        try {
            boolean more = fromBit > 0 || framing.startMember(input);
            long cellBytes = 0;
            while (more && input.bitOffset() - endBit <= (long) BlockFinder.REACH_BYTES * Byte.SIZE) {
                checkCancelled.run();
                if (decoder.isFinished()) {
                    framing.endMember(input);
                    more = framing.startMember(input);
                    decoder.restart("");
                } else if (decoder.isBetweenBlocks()
                        && input.bitOffset() >= endBit
                        && BlockFinder.isFindable(input.peek())) {
                    return new Survey(input.bitOffset(), cellBytes / Character.BYTES, decoder.window());
                } else {
                    int start = decoder.inflate();
                    cellBytes += decoder.end() - start;
                }
            }
            return NO_MORE;
        } catch (ZipException | EOFException damage) {
            return NO_MORE;
        }
    }

    /** Puts the earlier window's bytes in place of the marks. Marks from before its start have nothing to stand for. */
    public static String resolve(String cells, String window) {
        var resolved = new StringBuilder(cells.length());
        int firstKnown = FIRST_MARK + DeflateDecoder.WINDOW - window.length();
        for (int index = 0; index < cells.length(); index++) {
            char cell = cells.charAt(index);
            if (cell < FIRST_MARK || cell >= firstKnown) {
                resolved.append(cell < FIRST_MARK ? cell : window.charAt(cell - firstKnown));
            }
        }
        return resolved.toString();
    }
}
