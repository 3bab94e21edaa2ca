package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Writes gzip files shaped like Kaggle's Outbrain click log, without headers. Nothing is kept for a row, a user or a
 * document, so any number of rows can be written.
 */
public record ClickLog(long rows, int parts, int topics, TopicType topicType, Views views) {
    static final String VIEW_HEADER = "uuid,document_id,timestamp,platform,geo_location,traffic_source\n";
    static final String VIEW_COLUMNS =
            "uuid string, document_id int, timestamp int, platform int, geo_location string, traffic_source int";
    static final String VIEW_COLUMNS_IN_DUCKDB = "{uuid: 'VARCHAR', document_id: 'INTEGER', timestamp: 'INTEGER', "
            + "platform: 'INTEGER', geo_location: 'VARCHAR', traffic_source: 'INTEGER'}";

    private static final int DOCUMENTS = 3_000_000;
    private static final int PLACES = 3000;
    private static final int DAYS = 15;
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** With the skew below, this gives 2.9 views for each user who appears, as in the real file. */
    private static final double USERS_PER_ROW = 0.39;

    public enum TopicType {
        INT,
        LONG,
        STRING
    }

    public enum Views {
        /** In runs of one document, as in the real file. */
        CLUSTERED,
        SHUFFLED,
        /** Shuffled, with half of them on one document. */
        HOT
    }

    public static ClickLog standard(long rows, int parts) {
        return new ClickLog(rows, parts, 300, TopicType.INT, Views.CLUSTERED);
    }

    public List<String> viewFiles() {
        return IntStream.range(0, parts)
                .mapToObj(part -> "page_views.part" + part + ".csv.gz")
                .toList();
    }

    public String topicFile() {
        return "documents_topics.csv.gz";
    }

    /** The folder under {@code parent} that holds these files. They are written unless an earlier call finished them. */
    public Path writeUnder(Path parent) throws IOException {
        Path folder = parent.resolve(
                (rows + "-" + parts + "-" + topics + "-" + topicType + "-" + views).toLowerCase(Locale.ROOT));
        Path finished = folder.resolve("finished");
        if (!Files.exists(finished)) {
            Files.createDirectories(folder);
            IntStream.rangeClosed(0, parts).parallel().forEach(part -> {
                if (part == parts) {
                    writeTopicFile(folder);
                } else {
                    writeGzip(folder.resolve(viewFiles().get(part)), out -> writeViews(part, out::write));
                }
            });
            Files.createFile(finished);
        }
        return folder;
    }

    void unpackViews(Path folder, OutputStream out) throws IOException {
        for (String part : viewFiles()) {
            try (var in = new GZIPInputStream(Files.newInputStream(folder.resolve(part)), 1 << 16)) {
                in.transferTo(out);
            }
        }
    }

    void writeTopicFile(Path folder) {
        writeGzip(folder.resolve(topicFile()), this::writeTopics);
    }

    private static void writeGzip(Path file, IOConsumer<Writer> content) {
        try (var out = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), UTF_8), 1 << 16)) {
            content.accept(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeTopics(Writer out) throws IOException {
        var random = new SplittableRandom(-1);
        Set<Integer> chosen = new LinkedHashSet<>();
        for (long index = 0; index < DOCUMENTS; index++) {
            long document = index * 1_000_003 % DOCUMENTS;
            // A sixth have no topics. Document 0, the most viewed, always has some.
            int draws = document > 0 && random.nextInt(6) == 0 ? 0 : 1 + (int) (4.15 * random.nextExponential());
            chosen.clear();
            for (int draw = 0; draw < draws; draw++) {
                chosen.add((int) skewed(random, topics, 1.5));
            }
            for (int topic : chosen) {
                out.write(document + "," + spell(topic) + ",0.0"
                        + random.nextLong(100_000_000_000_000L, 1_000_000_000_000_000L) + "\n");
            }
        }
    }

    private String spell(int topic) {
        return switch (topicType) {
            case INT -> Integer.toString(topic);
            case LONG -> Long.toString(scramble(topic + 1L));
            case STRING -> "topic-" + Long.toString(scramble(topic + 1L) >>> 40, Character.MAX_RADIX);
        };
    }

    /** Hands over each row with its line end. */
    void writeViews(int part, IOConsumer<String> out) throws IOException {
        long firstRow = rows / parts * part;
        long endRow = part == parts - 1 ? rows : firstRow + rows / parts;
        var random = new SplittableRandom(firstRow);
        long users = Math.max(1, (long) (rows * USERS_PER_ROW));
        List<String> places =
                IntStream.range(0, PLACES).mapToObj(ClickLog::place).toList();
        long document = 0;
        long leftInRun = 0;
        for (long row = firstRow; row < endRow; row++, leftInRun--) {
            if (leftInRun == 0) {
                document = views == Views.HOT && random.nextBoolean()
                        ? 0
                        : skewed(random, DOCUMENTS, 4) * 7919 % DOCUMENTS;
                leftInRun = views == Views.CLUSTERED
                        ? (long) Math.min(200_000, Math.exp(1.4 * random.nextExponential()))
                        : 1;
            }
            String user = Long.toHexString(scramble(skewed(random, users, 1.4) + 1) >>> 8);
            long time = row / (rows / DAYS + 1) * MILLIS_PER_DAY + random.nextLong(MILLIS_PER_DAY);
            String place = places.get((int) skewed(random, PLACES, 5));
            out.accept(user + "," + document + "," + time + "," + random.nextInt(1, 4) + "," + place + ","
                    + random.nextInt(1, 4) + "\n");
        }
    }

    private static String place(int number) {
        var random = new SplittableRandom(number);
        String region =
                Character.toString(random.nextInt('A', 'Z' + 1)) + Character.toString(random.nextInt('A', 'Z' + 1));
        return number % 5 == 4
                ? region + ">" + random.nextInt(10, 100)
                : "US>" + region + ">" + random.nextInt(500, 880);
    }

    /** A number below the bound, with small ones the more likely the greater the power. */
    private static long skewed(SplittableRandom random, long bound, double power) {
        return (long) (bound * Math.pow(random.nextDouble(), power));
    }

    /** Different numbers give different results. */
    static long scramble(long number) {
        long product = (number ^ (number >>> 31)) * 0x9E37_79B9_7F4A_7C15L;
        product = (product ^ (product >>> 29)) * 0xD1B5_4A32_D192_ED03L;
        return product ^ (product >>> 32);
    }
}
