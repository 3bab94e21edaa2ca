package dev.tarn.cli.print;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.terminal.spi.SystemStream;

/** The size of a terminal, in characters. */
public record Screen(int columns, int rows) {
    public static final Screen ENDLESS = new Screen(Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Set by the launcher to {@code COLUMNSxROWS}, or to {@code none}. That spares a short job the loading of JLine. */
    private static final String GIVEN = "tarn.terminal.output";

    private static final Screen USUAL = new Screen(80, 24);

    /** A terminal may not know its size, and then gives zeros. */
    public static Screen of(int columns, int rows) {
        return columns > 0 && rows > 0 ? new Screen(columns, rows) : USUAL;
    }

    /** Empty unless standard output is a terminal. */
    public static Optional<Screen> ofOutput() {
        String given = System.getProperty(GIVEN);
        if (given == null) {
            return Terminals.isTerminal(SystemStream.Output) ? Optional.of(USUAL) : Optional.empty();
        }
        Matcher size = Pattern.compile("(\\d{1,5})x(\\d{1,5})").matcher(given);
        return size.matches()
                ? Optional.of(of(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2))))
                : Optional.empty();
    }
}
