package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn sql} on a real terminal. */
@EnabledOnOs(OS.LINUX)
class ShellTest {
    private static final String PROMPT = "tarn> ";

    private final Path folder;

    ShellTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectory(folder.resolve("orchard"));
        Files.writeString(folder.resolve("orchard/trees.csv"), "species,girth\nash,3\nelm,5\nash,4\n");
    }

    /** Returns what is shown up to the next prompt. */
    private static String enter(PseudoTerminal terminal, String keys) throws Exception {
        terminal.type(keys + "\r");
        return terminal.await("\n" + PROMPT);
    }

    @Test
    void statementsShareASessionAreCompletedAndCanBeCancelledAndRecalled() throws Exception {
        try (var terminal = new PseudoTerminal(folder, 120, 20, "sql")) {
            terminal.await(PROMPT);
            terminal.type("CREATE TEMP TABLE woodland AS\r");
            terminal.await("…> ");
            assertThat(enter(terminal, "FROM 'orc\ttr\t;")).containsPattern("Time: \\d+\\.\\d{3} s");
            assertThat(enter(terminal, "sel\tspec\t, count_i\tgir\t != 4) AS n FROM wood\t GROUP BY ALL ORDER BY 1;"))
                    .contains("│ ash     │", "2 rows");
            assertThat(enter(terminal, "SELECT nothing; SELECT 6 * 7;"))
                    .contains("error: ", "was not run")
                    .doesNotContain("42");
            assertThat(enter(terminal, "FROM range(1000);")).contains("1,000 rows (first 11 shown)");

            terminal.type("SELECT regex\t\t");
            terminal.await("regexp_replace()");
            terminal.type(" abandoned");
            terminal.await("abandoned");
            terminal.type(PseudoTerminal.CTRL_C);
            terminal.await(PROMPT);
            terminal.type("SELECT max(a.range * b.range % 7) FROM range(100000000) AS a, range(100000) AS b;\r");
            terminal.await(";\n");
            awaitRunningJob();
            terminal.type(PseudoTerminal.CTRL_C);
            assertThat(terminal.await(PROMPT)).contains("Cancelled");

            enter(terminal, ".format csv");
            assertThat(enter(terminal, "SELECT sum(girth) AS all_girth, 'a;\\!' AS t FROM woodland;"))
                    .contains("all_girth,t\n12,a;\\!\n");
            enter(terminal, " SELECT 'secret';");
            terminal.type(PseudoTerminal.CTRL_D);
            assertThat(terminal.awaitExit()).isZero();
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve("home/sql-history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (var terminal = new PseudoTerminal(folder, 120, 20, "sql")) {
            terminal.await(PROMPT);
            assertThat(enter(terminal, PseudoTerminal.UP)).contains("all_girth", "error: ", "woodland");
        }
    }

    /** Each has a journal. */
    private void awaitRunningJob() throws InterruptedException {
        while (Objects.requireNonNull(folder.resolve("home/commits").toFile().list()).length == 0) {
            Thread.sleep(5);
        }
    }

    @Test
    void aQueryOnATerminalGivesATable() throws Exception {
        try (var terminal = new PseudoTerminal(folder, 80, 24, "sql", "FROM 'orchard/trees.csv'")) {
            assertThat(terminal.await("3 rows\n")).startsWith("┌").contains("│ elm     │      5 │");
            assertThat(terminal.awaitExit()).isZero();
        }
    }
}
