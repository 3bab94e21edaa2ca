package dev.tarn.engine.config;

import dev.tarn.core.store.Database;
import dev.tarn.core.store.EnvironmentVariables;
import dev.tarn.core.store.S3Options;
import dev.tarn.core.store.StoreOptions;
import dev.tarn.core.store.StoreSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code [stores]} and {@code [sources]} of {@code tarn.toml}. */
final class StoreTables {
    private static final int MOST_ATTEMPTS = 100;
    private static final int SMALLEST_PART_MB = 5;
    private static final int LARGEST_PART_MB = 5 << 10;
    private static final String KMS = "aws:kms";
    private static final List<String> ENCRYPTIONS = List.of("AES256", KMS, "aws:kms:dsse");
    private static final Pattern SQLITE_FILE = Pattern.compile("jdbc:sqlite:(?!file:|:)(.+)");

    private StoreTables() {}

    static StoreSettings read(SettingsTable top, EnvironmentVariables environment) {
        SettingsTable stores = top.table("stores");
        Map<String, StoreOptions> options = new HashMap<>();
        for (String store : stores.keys()) {
            if (!store.matches("[a-z0-9]+://[^/?#\\s]+/?")) {
                throw stores.wrong(store, "is not a store", "Name one with no path, as in [stores.\"s3://bucket\"].");
            }
            options.put(Locations.storeOf(store), optionsIn(stores.table(store), store));
        }
        SettingsTable sources = top.table("sources");
        Map<String, Database> databases = new HashMap<>();
        sources.keys().forEach(name -> databases.put(name, database(sources, name, environment)));
        return new StoreSettings(options, databases, environment);
    }

    private static String[] settingsOf(String store) {
        return switch (store.substring(0, store.indexOf(':'))) {
            case "http", "https" -> new String[] {"headers", "attempts"};
            case "gs" -> new String[] {"endpoint", "anonymous", "attempts", "billing_project"};
            case "s3", "s3a" ->
                new String[] {
                    "endpoint",
                    "anonymous",
                    "attempts",
                    "requester_pays",
                    "encryption",
                    "kms_key",
                    "customer_key_env",
                    "part_mb"
                };
            default -> new String[] {"endpoint", "anonymous", "attempts"};
        };
    }

    private static StoreOptions optionsIn(SettingsTable table, String store) {
        table.allowOnly(settingsOf(store));
        Optional<String> endpoint = table.text("endpoint");
        if (endpoint.isPresent() && !StoreOptions.isEndpoint(endpoint.get())) {
            throw table.wrong(
                    "endpoint",
                    "is not a plain URL",
                    "Write it like \"https://host:9000\", with no password or query.");
        }
        SettingsTable headers = table.table("headers");
        Map<String, String> variables = new TreeMap<>();
        for (String header : headers.keys()) {
            if (!header.matches("[\\w-]+")) {
                throw headers.wrong(header, "is not a header's name", "Write one such as Authorization.");
            }
            variables.put(header, variable(headers, header).orElseThrow());
        }
        return new StoreOptions(
                endpoint,
                table.flag("anonymous").orElse(false),
                table.whole("attempts", 1, MOST_ATTEMPTS).map(Long::intValue).orElse(StoreOptions.DEFAULT.attempts()),
                variables,
                s3OptionsIn(table),
                identifier(table, "billing_project"));
    }

    private static S3Options s3OptionsIn(SettingsTable table) {
        Optional<String> kmsKey = identifier(table, "kms_key");
        Optional<String> encryption = table.text("encryption").or(() -> kmsKey.map(key -> KMS));
        if (encryption.isPresent() && !ENCRYPTIONS.contains(encryption.get())) {
            throw table.wrong(
                    "encryption", "is not one that S3 has", "Use one of: " + String.join(", ", ENCRYPTIONS) + ".");
        }
        if (kmsKey.isPresent() && !encryption.orElseThrow().startsWith(KMS)) {
            throw table.wrong("kms_key", "is of no use with that encryption", "Write encryption = \"aws:kms\".");
        }
        Optional<String> customerKey = variable(table, "customer_key_env");
        if (customerKey.isPresent() && encryption.isPresent()) {
            throw table.wrong("customer_key_env", "does not go with encryption or kms_key", "Keep one of them.");
        }
        return new S3Options(
                table.flag("requester_pays").orElse(false),
                encryption,
                kmsKey,
                customerKey,
                table.whole("part_mb", SMALLEST_PART_MB, LARGEST_PART_MB).map(megabytes -> megabytes << 20));
    }

    /** It goes into a header. */
    private static Optional<String> identifier(SettingsTable table, String key) {
        Optional<String> name = table.text(key);
        if (name.isPresent() && !name.get().matches("[\\w.:/-]+")) {
            throw table.wrong(key, "is not an identifier", "Write it as the cloud's console shows it, with no spaces.");
        }
        return name;
    }

    private static Database database(SettingsTable sources, String name, EnvironmentVariables environment) {
        SettingsTable table = sources.table(name).allowOnly("url", "url_env", "user", "password_env", "writable");
        Optional<String> url = table.text("url").map(text -> besideSettings(text, table.folderOf("url")));
        Optional<Database.Secret> urlVariable = secret(table, "url_env", environment);
        if (url.isPresent() == urlVariable.isPresent()) {
            throw sources.wrong(
                    name, "needs either url or url_env", "Write url = \"jdbc:postgresql://host/database\".");
        }
        return new Database(
                urlVariable.orElse(url::orElseThrow),
                table.text("user"),
                secret(table, "password_env", environment),
                table.flag("writable").orElse(false));
    }

    private static String besideSettings(String url, Path folder) {
        Matcher sqlite = SQLITE_FILE.matcher(url);
        return sqlite.matches() ? "jdbc:sqlite:" + folder.resolve(sqlite.group(1)) : url;
    }

    private static Optional<Database.Secret> secret(SettingsTable table, String key, EnvironmentVariables environment) {
        return variable(table, key).map(variable -> () -> environment.require(variable));
    }

    private static Optional<String> variable(SettingsTable table, String key) {
        Optional<String> variable = table.text(key);
        if (variable.isPresent() && !variable.get().matches("[A-Za-z_]\\w*")) {
            throw table.wrong(
                    key,
                    "is not the name of an environment variable",
                    "Put the secret in a variable, and write its name here.");
        }
        return variable;
    }
}
