package dev.tarn.core.store;

import java.io.IOException;
import java.util.Optional;

/** A JDBC source. Its URL and its password may be secrets, so they are fetched only to connect. */
public record Database(Secret url, Optional<String> user, Optional<Secret> password, boolean writable) {
    @FunctionalInterface
    public interface Secret {
        String reveal() throws IOException;
    }
}
