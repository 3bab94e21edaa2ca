package dev.tarn.connectors.json;

import dev.tarn.core.format.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The declared columns as a tree of keys. {@code [user.id]} matches a nested field, and a key with that dot in it. SQL has structs instead. */
final class KeyTree {
    static final int NO_TARGET = -1;

    /** Keys that are data, such as user ids, must not fill the cache. */
    private static final int MOST_CACHED = 4096;

    private static final Match NO_MATCH = new Match(new KeyTree(false), true);

    private final Map<String, KeyTree> children = new LinkedHashMap<>();
    private final Map<String, Match> cache = new HashMap<>();
    private final List<Integer> targetsInside = new ArrayList<>();
    private final boolean hasDottedNames;
    private int target = NO_TARGET;

    private KeyTree(boolean hasDottedNames) {
        this.hasDottedNames = hasDottedNames;
    }

    /** It is not {@code exact} if the letter case differs. */
    record Match(KeyTree tree, boolean exact) {
        boolean isDeclared() {
            return exact && !equals(NO_MATCH);
        }
    }

    /** Unused columns are in it too, since a key that is spelled like one of them belongs to no other. */
    static KeyTree of(Scan scan) {
        var root = new KeyTree(!scan.plan().format().isForSql());
        scan.plan().fields().forEach(field -> root.add(field.name(), NO_TARGET));
        for (int target = 0; target < scan.targets().size(); target++) {
            root.add(scan.targets().get(target).field().name(), target);
        }
        return root;
    }

    private String[] keysOf(String path) {
        return hasDottedNames ? path.split("\\.", -1) : new String[] {path};
    }

    private void add(String path, int taker) {
        KeyTree tree = this;
        for (String key : keysOf(path)) {
            if (taker != NO_TARGET) {
                tree.targetsInside.add(taker);
            }
            tree = tree.children.computeIfAbsent(key, unused -> new KeyTree(hasDottedNames));
        }
        tree.target = taker;
    }

    /** Which of the scan's targets takes the value here. */
    int target() {
        return target;
    }

    /** Those that take a part of the value here. */
    List<Integer> targetsInside() {
        return targetsInside;
    }

    boolean hasTargetsInside() {
        return !targetsInside.isEmpty();
    }

    boolean hasColumnsInside() {
        return !children.isEmpty();
    }

    boolean leadsTo(int wanted) {
        return target == wanted || targetsInside.contains(wanted);
    }

    Match child(String key) {
        Match match = cache.get(key);
        if (match == null) {
            match = find(key);
            if (cache.size() < MOST_CACHED) {
                cache.put(key, match);
            }
        }
        return match;
    }

    private Match find(String path) {
        KeyTree tree = this;
        boolean exact = true;
        for (String key : keysOf(path)) {
            exact &= tree.children.containsKey(key);
            String spelled = tree.children.containsKey(key)
                    ? key
                    : tree.children.keySet().stream()
                            .filter(key::equalsIgnoreCase)
                            .findFirst()
                            .orElse(key);
            tree = tree.children.get(spelled);
            if (tree == null) {
                return NO_MATCH;
            }
        }
        return new Match(tree, exact);
    }
}
