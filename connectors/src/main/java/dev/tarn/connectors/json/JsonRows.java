package dev.tarn.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.connectors.values.RowBuilder;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Scan;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.core.type.Kind;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Turns JSON objects into rows. */
final class JsonRows implements JsonRecords.Taker {
    private static final Wording FIX = Wording.of("Each record must be one JSON object. ", Terms.SET_ROWS_ASIDE);

    private final Scan scan;
    private final RowBuilder rows;
    private final KeyTree keys;
    private final BitSet found = new BitSet();
    private final List<JsonValues.Check> checks;
    private final boolean isFromSample;
    private boolean sawObject;
    private boolean sawOtherShape;

    JsonRows(Scan scan, Format.Named format) {
        this.scan = scan;
        rows = new RowBuilder(scan, format);
        keys = KeyTree.of(scan);
        checks = scan.targets().stream()
                .map(target -> SampledValues.of(scan, target))
                .toList();
        isFromSample = scan.plan().options().assumptions() != null;
    }

    @Override
    public boolean take(long line, byte[] bytes, int from, int length) throws IOException {
        Supplier<String> whole = () -> new String(bytes, from, length, UTF_8);
        String cause = "";
        String detail = "";
        try (JsonText text = JsonText.of(bytes, from, length)) {
            JsonToken first = text.parser().nextToken();
            if (first == null) {
                return true;
            }
            if (first == JsonToken.START_OBJECT) {
                readObject(text, keys, true);
                cause = text.parser().nextToken() == null ? "" : "has more than one value";
            } else {
                cause = "is not a JSON object";
            }
        } catch (JsonProcessingException e) {
            cause = Jackson.verdict(e);
            detail = " (" + Jackson.reason(e) + ")";
        }
        if (isFromSample && sawOtherShape) {
            scan.reporter().contradict(line, "a record has other fields");
            return false;
        }
        if (cause.isEmpty()) {
            sawObject = true;
            rows.endRow(line, whole);
        } else {
            rows.brokenRow(line, cause, detail, whole, FIX);
        }
        return rows.wantsMore();
    }

    private void readObject(JsonText text, KeyTree tree, boolean exact) throws IOException {
        JsonParser parser = text.parser();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            KeyTree.Match match = tree.child(key);
            JsonToken value = parser.nextToken();
            sawOtherShape |= isFromSample
                    && (!match.isDeclared()
                            || (match.tree().hasColumnsInside()
                                    && value != JsonToken.START_OBJECT
                                    && value != JsonToken.VALUE_NULL));
            readField(text, match.tree(), exact && match.exact());
        }
    }

    private void readField(JsonText text, KeyTree tree, boolean exact) throws IOException {
        int target = tree.target();
        boolean wanted = target != KeyTree.NO_TARGET && (exact || !rows.has(target));
        boolean entered = (isFromSample ? tree.hasColumnsInside() : tree.hasTargetsInside())
                && text.parser().currentToken().isStructStart();
        if (wanted && entered) {
            int start = text.tokenStart();
            readInside(text, tree, exact);
            try (JsonText again = text.again(start)) {
                readColumn(again, target);
            }
        } else if (wanted) {
            readColumn(text, target);
        } else if (entered) {
            readInside(text, tree, exact);
        } else {
            text.parser().skipChildren();
        }
    }

    private void readInside(JsonText text, KeyTree tree, boolean exact) throws IOException {
        if (text.parser().currentToken() == JsonToken.START_OBJECT) {
            readObject(text, tree, exact);
            return;
        }
        int start = text.tokenStart();
        text.parser().skipChildren();
        for (int target : tree.targetsInside()) {
            if (exact || !rows.has(target)) {
                try (JsonText array = text.again(start)) {
                    readThroughArray(array, tree, target);
                }
            }
        }
    }

    private void readThroughArray(JsonText array, KeyTree tree, int target) throws IOException {
        var path = new ArrayPath(array, target, found);
        try {
            if (scan.targets().get(target).field().type().kind() == Kind.ARRAY) {
                path.read(tree, rows.value(target));
            } else {
                path.passOver(tree);
            }
        } catch (Mismatch mismatch) {
            rows.mismatch(target, mismatch);
        }
    }

    private void readColumn(JsonText text, int target) throws IOException {
        JsonParser parser = text.parser();
        found.set(target);
        int depth = parser.getParsingContext().getNestingDepth()
                - (parser.currentToken().isStructStart() ? 1 : 0);
        try {
            JsonValues.convert(text, rows.value(target), checks.get(target));
        } catch (Mismatch mismatch) {
            rows.mismatch(target, mismatch);
            while (parser.getParsingContext().getNestingDepth() > depth) {
                parser.nextToken();
            }
        }
    }

    void finish() {
        rows.finish();
        Map<String, Boolean> columns = new HashMap<>();
        for (int target = 0; sawObject && target < scan.targets().size(); target++) {
            columns.put(scan.targets().get(target).field().name(), found.get(target));
        }
        scan.reporter().add(ScanWarnings.ofColumns(columns));
    }
}
