package dev.tarn.functions.dotnet.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.runtime.EvaluationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;

/** A target for {@code fuzz/run}: a .NET pattern is refused, or else a replacement of each match by itself changes nothing. */
public final class RegexFuzzer {
    private static final List<String> SEEDS = List.of(
            "(?<open>\\()+[^()]*(?<-open>\\))+(?(open)(?!))\n((a))",
            "(?i)(?<=id\\s*=)(\\d{1,3}?|\\p{Lu})\\1(?>x*)\\b\nID =77x",
            "(?x) [a-z-[aeiou]]+ \\k<1>? (?#note) (.)$\nxyz😀");
    /** A pattern may take any time, as it does in .NET. */
    private static final int MOST_POLLS = 20;

    private RegexFuzzer() {}

    /** Writes seeds to a folder. Each is a pattern, and from the next line on its text. */
    public static void main(String[] folder) throws IOException {
        for (String seed : SEEDS) {
            Files.writeString(Path.of(folder[0], "seed" + SEEDS.indexOf(seed)), seed);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String both = new String(input, UTF_8);
        String pattern = StringUtils.substringBefore(both, '\n');
        String text = StringUtils.substringAfter(both, '\n');
        assertThat(Regexes.isMatch(text, "\\A" + Regexes.escape(text) + "\\z")).isTrue();
        var polls = new AtomicInteger();
        try {
            assertThat(Cancellation.watching(
                            () -> polls.incrementAndGet() > MOST_POLLS, () -> Regexes.replace(text, pattern, "$&")))
                    .isEqualTo(text);
        } catch (EvaluationException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        } catch (CancellationException tooSlow) {
            assertThat(polls.get()).isGreaterThan(MOST_POLLS);
        }
    }
}
