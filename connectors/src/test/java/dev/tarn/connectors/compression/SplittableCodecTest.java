package dev.tarn.connectors.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.google.common.primitives.Bytes;
import dev.tarn.connectors.gzip.Survey;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.CompressedRange;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.Allotment;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.result.Checksums;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZOutputStream;

/** Files from the libraries' own writers, cut at any bits, give their content back range by range, or fail. */
class SplittableCodecTest {
    private static final int SEEDS = Integer.getInteger("tarn.seeds", 12);
    private static final byte[] SKIPPABLE_FRAME = {0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0, 1, 2, 3, 4};

    private final MemoryPool pool = new MemoryPool(1 << 28);
    private int wrongGuesses;

    @AfterEach
    void allWindowsAreGivenBack() {
        assertThat(pool.used()).isZero();
    }

    /** It has runs, which bzip2 shortens before it fills a block. */
    private static byte[] content(Random random) {
        var content = new ByteArrayOutputStream();
        for (int length = 250_000 + random.nextInt(200_000); content.size() < length; ) {
            byte[] run = new byte[random.nextInt(50) == 0 ? random.nextInt(100) : 1];
            Arrays.fill(run, (byte) ('a' + random.nextInt(20)));
            content.writeBytes(run);
        }
        return content.toByteArray();
    }

    /** In several streams, of which some are empty. */
    private static byte[] pack(Compression kind, byte[] content, Random random) throws IOException {
        var file = new ByteArrayOutputStream();
        int longest = kind == Compression.ZSTD || random.nextBoolean() ? 60_000 : 2 * content.length;
        for (int from = 0; from < content.length; ) {
            int to = random.nextInt(6) == 0 ? from : Math.min(content.length, from + random.nextInt(longest));
            file.writeBytes(stream(kind, Arrays.copyOfRange(content, from, to), random));
            from = to;
        }
        return file.toByteArray();
    }

    private static byte[] stream(Compression kind, byte[] content, Random random) throws IOException {
        var file = new ByteArrayOutputStream();
        if (kind == Compression.XZ) {
            int check = List.of(XZ.CHECK_CRC32, XZ.CHECK_CRC64, XZ.CHECK_SHA256).get(random.nextInt(3));
            try (var out = new XZOutputStream(file, new LZMA2Options(0), check)) {
                for (int at = 0; at < content.length; at += 40_000) {
                    out.write(content, at, Math.min(40_000, content.length - at));
                    out.endBlock();
                }
            }
            return Bytes.concat(file.toByteArray(), new byte[4 * random.nextInt(3)]);
        }
        file.writeBytes(kind == Compression.ZSTD && random.nextBoolean() ? SKIPPABLE_FRAME : new byte[0]);
        try (OutputStream out = kind == Compression.ZSTD
                ? new ZstdOutputStreamNoFinalizer(file).setChecksum(true)
                : new BZip2CompressorOutputStream(file, 1)) {
            out.write(content);
        }
        return file.toByteArray();
    }

    private StoredBytes stored(Compression kind, byte[] file) {
        return new StoredBytes(
                new InputFile("f", "f", file.length, "").seenAs(kind),
                offset -> new ByteArrayInputStream(file, Math.toIntExact(offset), file.length),
                new Allotment(pool, () -> {}),
                () -> {});
    }

    /** Surveys as a stage does, with a range for each {@code step} bits. */
    private List<Checkpoint> checkpoints(StoredBytes stored, long step) throws IOException {
        SplittableCodec codec = SplittableCodec.of(stored.file());
        List<Checkpoint> found = new ArrayList<>(List.of(Checkpoint.START));
        try {
            for (long from = 0; from < stored.file().size() * Byte.SIZE; from += step) {
                Checkpoint last = found.get(found.size() - 1);
                if (last.bit() < from + step) {
                    wrongGuesses += from > 0 && codec.guessStart(stored, from, from + step) != last.bit() ? 1 : 0;
                    Survey survey = codec.survey(stored, last.bit(), from + step);
                    if (survey.nextBit() == Checkpoint.NONE) {
                        break;
                    }
                    found.add(new Checkpoint(survey.nextBit(), last.offset() + survey.bytes(), ""));
                }
            }
            return found;
        } catch (ZipException | EOFException damage) {
            return found;
        }
    }

    private static byte[] read(StoredBytes stored, List<Checkpoint> checkpoints) throws IOException {
        SplittableCodec codec = SplittableCodec.of(stored.file());
        var content = new ByteArrayOutputStream();
        Checksums.Sum open = Checksums.Sum.EMPTY;
        for (int index = 0; index < checkpoints.size(); index++) {
            Checkpoint from = checkpoints.get(index);
            Checkpoint to = index + 1 < checkpoints.size()
                    ? checkpoints.get(index + 1)
                    : new Checkpoint(Checkpoint.NONE, Integer.MAX_VALUE, "");
            int length = (int) (to.offset() - from.offset());
            RangeContent range = codec.open(stored, new CompressedRange(from, to.bit()), length);
            try (InputStream in = range.stream()) {
                assertThat(range.checksums().get()).isEmpty();
                content.writeBytes(in.readNBytes(length));
                in.readNBytes(1);
                open = codec.follow(open, range.checksums().get().orElseThrow());
            }
        }
        return content.toByteArray();
    }

    @ParameterizedTest
    @EnumSource(names = {"ZSTD", "BZIP2", "XZ"})
    void theRangesGiveTheContent(Compression kind) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed);
            byte[] content = content(random);
            StoredBytes stored = stored(kind, pack(kind, content, random));
            List<Checkpoint> checkpoints = checkpoints(stored, 1000 + random.nextInt(200_000));
            assertThat(checkpoints).as("seed %d", seed).hasSizeGreaterThan(1);
            assertThat(Arrays.mismatch(read(stored, checkpoints), content))
                    .as("seed %d", seed)
                    .isEqualTo(-1);
        }
        assertThat(wrongGuesses).isZero();
    }

    /** Some bits mean nothing, such as those of padding. */
    @ParameterizedTest
    @EnumSource(names = {"ZSTD", "BZIP2", "XZ"})
    void damageIsNeverReadAsOtherContent(Compression kind) throws IOException {
        int refused = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed);
            byte[] content = content(random);
            byte[] file = pack(kind, content, random);
            int at = seed % 2 == 0 ? random.nextInt(file.length) : file.length - 1 - random.nextInt(30);
            file[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            StoredBytes stored = stored(kind, file);
            try {
                boolean isSplit = SplittableCodec.of(stored.file()).countFrames(stored) > 1 || kind != Compression.XZ;
                byte[] read = read(stored, isSplit ? checkpoints(stored, 100_000) : List.of(Checkpoint.START));
                assertThat(Arrays.mismatch(read, content)).as("seed %d", seed).isEqualTo(-1);
            } catch (ZipException | EOFException damage) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(SEEDS / 2);
    }

    @Test
    void theChecksumOfABzip2StreamIsAddedUpOverItsRanges() throws IOException {
        var random = new Random(1);
        byte[] file = stream(Compression.BZIP2, content(random), random);
        file[file.length - 3] ^= 1;
        StoredBytes stored = stored(Compression.BZIP2, file);
        List<Checkpoint> checkpoints = checkpoints(stored, 100_000);
        assertThat(checkpoints).hasSizeGreaterThan(1).anyMatch(checkpoint -> checkpoint.bit() % Byte.SIZE != 0);
        assertThatThrownBy(() -> read(stored, checkpoints)).hasMessage("its checksum is wrong");
    }

    /** A block starts with a bit for each byte that it uses, so this alphabet spells the magic there. */
    @Test
    void theMagicInsideABzip2BlockStartsNone() throws IOException {
        int[] alphabet = IntStream.range(0, Bzip2Blocks.MAGIC_BITS)
                .filter(bit -> (Bzip2Blocks.BLOCK_MAGIC >>> (Bzip2Blocks.MAGIC_BITS - 1 - bit) & 1) != 0)
                .toArray();
        var random = new Random(1);
        byte[] content = new byte[250_000];
        for (int at = 0; at < content.length; at++) {
            // No byte repeats, since the length of a run would join the alphabet.
            content[at] = (byte) ('@' + alphabet[2 * random.nextInt(alphabet.length / 2) + at % 2]);
        }
        content[0] = (byte) ('@' + alphabet[alphabet.length - 1]);
        StoredBytes stored = stored(Compression.BZIP2, stream(Compression.BZIP2, content, random));
        assertThat(SplittableCodec.of(stored.file()).guessStart(stored, 64, 1000))
                .isLessThan(1000);
        List<Checkpoint> checkpoints = checkpoints(stored, 64);
        assertThat(checkpoints).hasSize(3);
        assertThat(Arrays.mismatch(read(stored, checkpoints), content)).isEqualTo(-1);
    }

    @Test
    void aBzip2BlockOfLongRunsIsReadInParts() throws IOException {
        for (int length : List.of(2 << 20, 7 << 20)) {
            StoredBytes stored = stored(Compression.BZIP2, stream(Compression.BZIP2, new byte[length], new Random(1)));
            assertThat(Arrays.mismatch(read(stored, checkpoints(stored, 64)), new byte[length]))
                    .isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ZSTD", "BZIP2", "XZ"})
    void theStoreIsReadInLargePieces(Compression kind) throws IOException {
        var random = new Random(1);
        StoredBytes plain = stored(kind, pack(kind, content(random), random));
        var reads = new AtomicInteger();
        var counted = new StoredBytes(
                plain.file(),
                offset -> new ProxyInputStream(plain.opener().apply(offset)) {
                    @Override
                    protected void beforeRead(int length) {
                        reads.incrementAndGet();
                    }
                },
                plain.windows(),
                plain.checkCancelled());
        read(counted, checkpoints(counted, 400_000));
        assertThat(reads).hasValueLessThan(1000);
    }

    private int frames(Compression kind, byte[] file) throws IOException {
        StoredBytes stored = stored(kind, file);
        return SplittableCodec.of(stored.file()).countFrames(stored);
    }

    @Test
    void zstdFramesAreCountedByTheFirst() throws IOException {
        byte[] frame = Zstd.compress(content(new Random(1)));
        assertThat(frames(Compression.ZSTD, Bytes.concat(SKIPPABLE_FRAME, frame, SKIPPABLE_FRAME)))
                .isOne();
        assertThat(frames(Compression.ZSTD, Bytes.concat(frame, frame, frame))).isEqualTo(3);

        byte[] noise = new byte[20 << 20];
        new Random(1).nextBytes(noise);
        byte[] beyondReach = Zstd.compress(noise);
        assertThat(frames(Compression.ZSTD, beyondReach)).isOne();
        assertThat(frames(Compression.ZSTD, Bytes.concat(beyondReach, beyondReach)))
                .isGreaterThan(1);
    }

    @Test
    void xzIsNotSplitIfEachVertexWouldReadTooManyIndexes() throws IOException {
        byte[] one = stream(Compression.XZ, new byte[10], new Random(1));
        assertThat(frames(Compression.XZ, joined(one, 50))).isEqualTo(50);
        assertThat(frames(Compression.XZ, joined(one, 300))).isOne();
    }

    private static byte[] joined(byte[] stream, int times) {
        return Bytes.concat(IntStream.range(0, times).mapToObj(unused -> stream).toArray(byte[][]::new));
    }
}
