package dev.tarn.cli.print;

import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;

/** Asks the system what Java cannot: whether one standard stream is a terminal, whatever the others are. */
public final class Terminals {
    private Terminals() {}

    public static boolean isInput() {
        return isTerminal(SystemStream.Input);
    }

    static boolean isTerminal(SystemStream stream) {
        return TerminalBuilder.builder().getProviders(null, new IllegalStateException()).stream()
                .limit(1)
                .anyMatch(provider -> provider.isSystemStream(stream));
    }
}
