package dev.tarn.engine.config;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.store.EnvironmentVariables;
import dev.tarn.core.store.StoreSettings;
import dev.tarn.dotnet.build.MonoCompiler;
import dev.tarn.functions.dotnet.format.Culture;
import dev.tarn.planner.job.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code tarn.toml} holds, and what scripts may reach. */
public final class Settings {
    public static final String FILE_NAME = "tarn.toml";
    private static final long DOT_NET_TIMEOUT_SECONDS = 600;

    public static final Settings DEFAULT =
            new Settings(SettingsTable.EMPTY, List.of(), Map.of(), Policy.OPEN, EnvironmentVariables.OF_PROCESS, false);

    private final SettingsTable top;

    /** Tarn's home, and the files that these settings came from. */
    private final List<Path> origins;

    private final String culture;
    private final Prices prices;
    private final Map<String, String> mounts;
    private final Policy policy;
    private final StoreSettings stores;
    private final boolean shellPaths;
    private final Map<String, Path> assemblies;
    private final long dotNetTimeout;

    private Settings(
            SettingsTable top,
            List<Path> origins,
            Map<String, String> mounts,
            Policy policy,
            EnvironmentVariables environment,
            boolean shellPaths) {
        this.top = top;
        this.shellPaths = shellPaths;
        this.origins = origins;
        this.mounts = Map.copyOf(mounts);
        this.policy = policy;
        culture = cultureIn(top);
        prices = Prices.in(top.table("prices"));
        stores = StoreTables.read(top, environment);
        SettingsTable named = top.table("assemblies");
        assemblies = named.keys().stream()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> named.folderOf(name).resolve(named.text(name).orElseThrow())));
        dotNetTimeout = top.table("dotnet")
                .allowOnly("timeout")
                .whole("timeout", 1, Integer.MAX_VALUE)
                .orElse(DOT_NET_TIMEOUT_SECONDS);
    }

    /** The settings in {@code config}, or else in the root's file, over those in Tarn's home. */
    public static Settings load(Path home, Path root, Optional<Path> config) {
        SettingsTable top = SettingsTable.EMPTY;
        for (Path file : List.of(home.resolve(FILE_NAME), config.orElse(root.resolve(FILE_NAME)))) {
            top = Files.exists(file) || config.equals(Optional.of(file)) ? top.overlaidBy(file) : top;
        }
        top.allowOnly("culture", "prices", "mounts", "stores", "sources", "service", "assemblies", "dotnet");
        var settings = new Settings(
                top,
                Stream.concat(Stream.of(home), top.files().stream()).toList(),
                Map.of(),
                Policy.OPEN,
                EnvironmentVariables.OF_PROCESS,
                false);
        SettingsTable mounts = top.table("mounts");
        for (String prefix : mounts.keys()) {
            settings = settings.withMount(prefix, mounts.text(prefix).orElseThrow(), mounts.folderOf(prefix));
        }
        return settings;
    }

    private static String cultureIn(SettingsTable top) {
        String name = top.text("culture").orElse("");
        try {
            Culture.named(name);
        } catch (EvaluationException unknown) {
            throw top.wrong("culture", "names no culture", "Use a name such as \"en-US\" or \"en-GB\".");
        }
        return name;
    }

    /** For the extractors that name none, or empty. */
    public String culture() {
        return culture;
    }

    public Prices prices() {
        return prices;
    }

    /** Each maps a URI prefix, or a Windows path with forward slashes, to an absolute folder or to another URI. */
    public Map<String, String> mounts() {
        return mounts;
    }

    public Policy policy() {
        return policy;
    }

    /** The names of the databases that scripts can read. */
    public Set<String> sources() {
        return stores.databases().keySet();
    }

    /** One job's way to its files and databases, in any process. Waiting for a store ends when it is cancelled. */
    public Stores newStores(BooleanSupplier cancelled) {
        return new Stores(stores, cancelled);
    }

    /** One job's way to compile C#, and to run it within that much memory. */
    public ForeignCompiler newCompiler(Path cache, long memoryBytes) {
        return new MonoCompiler(stores.environment(), cache, assemblies, dotNetTimeout, memoryBytes);
    }

    /** For the variables that Tarn reads itself. The vendors' own credential chains still look at the process's. */
    public Settings withEnvironment(EnvironmentVariables environment) {
        return new Settings(top, origins, mounts, policy, environment, shellPaths);
    }

    /** A path in SQL then means what it does in a shell whose folder is the root. Confining the settings undoes this. */
    public Settings withShellPaths() {
        return new Settings(top, origins, mounts, policy, stores.environment(), !policy.confined());
    }

    boolean hasShellPaths() {
        return shellPaths;
    }

    /** A table that another module reads and checks, such as {@code service}. */
    public SettingsTable table(String name) {
        return top.table(name);
    }

    /** A relative folder is taken from {@code base}. */
    public Settings withMount(String prefix, String target, Path base) {
        if (!Locations.isUri(prefix) && !Locations.isWindowsPath(prefix)) {
            throw JobFailure.user(
                    "The mount '" + prefix + "' is not a URI prefix or a Windows path.",
                    "Write it like wasb://container@account, D: or \\\\server\\share.");
        }
        var merged = new HashMap<>(mounts);
        merged.put(
                prefix.replace('\\', '/').replaceAll("(?<=[^:/])/+$", ""),
                Locations.isUri(target)
                        ? target
                        : base.resolve(target).toAbsolutePath().toString());
        return new Settings(top, origins, merged, policy, stores.environment(), shellPaths);
    }

    /**
     * For other people's scripts. They reach only the root and the mounts, and there neither the settings, the catalog's
     * folder, Tarn's home nor {@code alsoHidden}.
     */
    public Settings confined(Set<Policy.Feature> allowed, Path... alsoHidden) {
        List<Path> hidden =
                Stream.concat(origins.stream(), Stream.of(alsoHidden)).toList();
        return new Settings(top, origins, mounts, new Policy(true, allowed, hidden), stores.environment(), false);
    }

    /** The features that the table's {@code allow} lists. */
    public static Set<Policy.Feature> featuresAllowedIn(SettingsTable table) {
        List<String> known =
                Stream.of(Policy.Feature.values()).map(Policy.Feature::key).toList();
        Set<Policy.Feature> features = EnumSet.noneOf(Policy.Feature.class);
        for (String key : table.texts("allow").orElse(List.of())) {
            if (!known.contains(key)) {
                throw table.wrong(
                        "allow", "lists " + Excerpts.quote(key), "Choose among: " + String.join(", ", known) + ".");
            }
            features.add(Policy.Feature.valueOf(key.toUpperCase(Locale.ROOT)));
        }
        return features;
    }
}
