package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's examples. */
class LanguageReferenceTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```usql\n(.*?)```(?:\n```csv\n(.*?)```)?");
    private static final String OUTPUT = "OUTPUT @result TO \"result.csv\" USING Outputters.Csv(quoting:false);";

    @ParameterizedTest
    @ValueSource(strings = {"catalog.md", "user-code.md"})
    void thePagesOpeningExampleRuns(String page, @TempDir Path folder) throws IOException {
        String text = Files.readString(Path.of("../docs", page));
        MatchResult example = EXAMPLE.matcher(text).results().findFirst().orElseThrow();
        List<ScriptCase.Section> sections = new ArrayList<>(List.of(
                new ScriptCase.Section("script", "", example.group(1) + OUTPUT),
                new ScriptCase.Section("rows", "result.csv", example.group(2))));
        Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(text)
                .results()
                .forEach(java -> sections.add(new ScriptCase.Section("file", "job.usql.java", java.group(1))));
        ScriptFilesTest.replay(page, new ScriptCase(page, sections), folder);
    }

    /** The first example defines the rowsets that the others share. */
    @TestFactory
    List<DynamicTest> examples(@TempDir Path folder) throws IOException {
        List<MatchResult> examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/language.md")))
                .results()
                .toList();
        assertThat(examples).hasSizeGreaterThan(10);
        return examples.stream()
                .skip(1)
                .map(example -> new ScriptCase(
                        example.group(1),
                        List.of(
                                new ScriptCase.Section(
                                        "script", "", examples.get(0).group(1) + example.group(1) + OUTPUT),
                                new ScriptCase.Section("rows", "result.csv", example.group(2)))))
                .map(script -> DynamicTest.dynamicTest(
                        script.name(), () -> ScriptFilesTest.replay(script.name(), script, folder)))
                .toList();
    }
}
