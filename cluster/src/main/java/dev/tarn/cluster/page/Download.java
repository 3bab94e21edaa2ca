package dev.tarn.cluster.page;

import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** A file for a client, which has been found but not yet opened. */
public record Download(String name, String mediaType, IOConsumer<OutputStream> writer) {
    public static Download of(String name, String mediaType, IOSupplier<InputStream> content) {
        return new Download(name, mediaType, out -> {
            try (InputStream in = content.get()) {
                in.transferTo(out);
            }
        });
    }
}
