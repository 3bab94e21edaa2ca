package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One case of a {@code .test} file. The format is described in docs/contributing.md. */
record ScriptCase(String name, List<Section> sections) {
    private static final Pattern ESCAPE = Pattern.compile("‹(CR|LF|TAB|END|\\p{XDigit}{2})›\n?");

    record Section(String kind, String argument, String body) {
        /** The body's bytes, in which {@code ‹CR›}, {@code ‹TAB›} and {@code ‹FF›} stand for one, and {@code ‹END›} drops a newline. */
        byte[] bytes() {
            var bytes = new ByteArrayOutputStream();
            Matcher escape = ESCAPE.matcher(body);
            int done = 0;
            while (escape.find()) {
                bytes.writeBytes(body.substring(done, escape.start()).getBytes(UTF_8));
                done = escape.end(1) + 1;
                switch (escape.group(1)) {
                    case "CR" -> bytes.write('\r');
                    case "LF" -> bytes.write('\n');
                    case "TAB" -> bytes.write('\t');
                    case "END" -> done = escape.end();
                    default -> bytes.write(Integer.parseInt(escape.group(1), 16));
                }
            }
            bytes.writeBytes(body.substring(done).getBytes(UTF_8));
            return bytes.toByteArray();
        }

        String text() {
            return new String(bytes(), UTF_8);
        }
    }

    /** Sections before the first case belong to every case. */
    static List<ScriptCase> parse(String file) {
        String[] parts = ("\n" + file).split("\n+=== ", -1);
        List<Section> shared = sections(parts[0].stripTrailing());
        return Arrays.stream(parts)
                .skip(1)
                .map(part -> new ScriptCase(
                        part.lines().findFirst().orElseThrow(),
                        Stream.concat(shared.stream(), sections(part.replaceFirst("\n+\\z", "")).stream())
                                .toList()))
                .toList();
    }

    private static List<Section> sections(String text) {
        List<Section> sections = new ArrayList<>();
        for (String part :
                Arrays.stream((text + "\n").split("(?m)^--- ", -1)).skip(1).toList()) {
            String[] head = (part.substring(0, part.indexOf('\n')) + " ").split(" ", 2);
            sections.add(new Section(head[0], head[1].strip(), part.substring(part.indexOf('\n') + 1)));
        }
        return sections;
    }

    List<Section> all(String kind) {
        return sections.stream().filter(section -> section.kind().equals(kind)).toList();
    }

    String joined(String kind) {
        return all(kind).stream().map(Section::body).collect(Collectors.joining());
    }

    static List<ScriptCase> allUnder(Path folder) throws IOException {
        List<ScriptCase> all = new ArrayList<>();
        for (String file : Sandbox.filesUnder(folder)) {
            all.addAll(parse(Files.readString(folder.resolve(file))));
        }
        return all;
    }
}
