package dev.tarn.functions.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.function.SqlLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/sql-functions.md");
    private static final String MARK = "<!-- The rest is generated from the @SqlFunction annotations. -->\n";

    @Test
    void eachFunctionSaysWhatItGives() {
        assertThat(SqlLibrary.names().stream()
                        .filter(name -> Character.isLetter(name.charAt(0)))
                        .filter(name -> SqlLibrary.overloadsOf(name).stream()
                                .allMatch(overload -> overload.traits().doc().isEmpty())))
                .as("functions with no doc")
                .isEmpty();
    }

    @Test
    void thePageListsWhatTheLibraryHas() throws IOException {
        String page = Files.readString(PAGE);
        assertThat(page).containsOnlyOnce(MARK);
        String current = page.substring(0, page.indexOf(MARK)) + MARK + FunctionReference.render();
        if (Boolean.getBoolean("tarn.rewrite")) {
            Files.writeString(PAGE, current);
        }
        assertThat(PAGE)
                .as("docs/sql-functions.md, which this test rewrites under -Dtarn.rewrite=true")
                .usingCharset("UTF-8")
                .hasContent(current);
    }
}
