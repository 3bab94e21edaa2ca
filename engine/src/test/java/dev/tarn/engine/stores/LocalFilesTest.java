package dev.tarn.engine.stores;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class LocalFilesTest extends StoreContract {
    private Path top() {
        return sandbox.folder().resolve("store");
    }

    @Override
    String store() {
        return "file://" + top();
    }

    @Override
    void putObject(String key, byte[] content) throws IOException {
        Files.createDirectories(top().resolve(key).getParent());
        Files.write(top().resolve(key), content);
    }

    @Override
    byte[] getObject(String key) throws IOException {
        return Files.readAllBytes(top().resolve(key));
    }

    @Override
    List<String> keysUnder(String prefix) throws IOException {
        return Sandbox.filesUnder(top()).stream()
                .filter(key -> key.startsWith(prefix) && Files.isRegularFile(top().resolve(key)))
                .toList();
    }
}
