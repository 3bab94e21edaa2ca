package dev.tarn.core.expr;

import java.util.List;
import java.util.Map;

/**
 * The code that a script brings, in Base64.
 *
 * @param id differs between jobs, and whenever the content does
 * @param files compiled classes and deployed resources, by their names in a class path
 * @param assemblies the files that .NET needs, by their names
 * @param timeoutSeconds how long .NET code may take over one row
 */
public record UserCode(
        String id, Map<String, String> files, List<String> jars, Map<String, String> assemblies, long timeoutSeconds) {
    public static final UserCode NONE = new UserCode("", Map.of(), List.of(), Map.of(), 0);

    public UserCode {
        files = Map.copyOf(files);
        jars = List.copyOf(jars);
        assemblies = Map.copyOf(assemblies);
    }

    @Override
    public String toString() {
        return id;
    }
}
