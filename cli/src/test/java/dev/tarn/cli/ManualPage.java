package dev.tarn.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of Markdown. */
record ManualPage(Path file, String text) {
    static ManualPage at(Path file) throws IOException {
        return new ManualPage(file, Files.readString(file));
    }

    static ManualPage named(String name) throws IOException {
        return at(Path.of("../docs", name));
    }

    static List<ManualPage> all() throws IOException {
        List<ManualPage> pages = new ArrayList<>(List.of(named("../README.md"), named("../CHANGELOG.md")));
        try (Stream<Path> files = Files.list(Path.of("../docs"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(at(file));
            }
        }
        return pages;
    }

    static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    List<String> blocks(String language) {
        return found("(?s)```" + language + "\n(.*?)```", text);
    }

    private String prose() {
        return text.replaceAll("(?s)```.*?```", "");
    }

    List<String> inlineCode() {
        return found("`([^`]+)`", prose());
    }

    /** Those that lead to a file or a heading of the project. */
    List<String> links() {
        return found("\\]\\((?!https?:)([^) ]+)\\)", prose().replaceAll("`[^`]+`", ""));
    }

    List<String> anchors() {
        return found("(?m)^#+ (.*)", prose()).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
