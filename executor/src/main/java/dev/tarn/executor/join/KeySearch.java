package dev.tarn.executor.join;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Codes;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.executor.operator.DictionaryValues;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One vertex's way to find a batch's keys in a table. A key from a dictionary is sought once, and not for each row. */
final class KeySearch {
    private final JoinTable table;
    private final List<Integer> keys;
    private final Matches matches;
    private final @Nullable DictionaryValues values;
    private @Nullable ColumnSource dictionary;
    private int[] partnerOfCode = new int[0];

    /** Only a broadcast table meets dictionaries, and it never changes. */
    KeySearch(JoinTable table, List<Type> schema, List<Integer> keys, Workspace workspace) {
        this.table = table;
        this.keys = keys;
        matches = new Matches(workspace.batchRows());
        values = keys.size() == 1
                ? new DictionaryValues(new Expr.Input(keys.get(0), schema.get(keys.get(0))), workspace)
                : null;
    }

    Matches matches() {
        return matches;
    }

    /** Returns how many of the rows have a partner. Unless {@code wantsPartners}, the matches may lack those. */
    int find(Batch probe, boolean wantsPartners) {
        Codes codes = values == null ? null : values.codesOf(probe);
        if (codes != null) {
            return findByCodes(codes, probe.rows());
        }
        return wantsPartners
                ? table.index().find(probe.columns(keys), probe.rows(), matches)
                : table.index().contains(probe.columns(keys), probe.rows(), matches);
    }

    private int findByCodes(Codes codes, int rows) {
        if (!codes.dictionary().equals(dictionary)) {
            findEachValue(codes);
        }
        int[] partners = partnerOfCode;
        int[] ofRows = codes.ofRows();
        int found = 0;
        for (int row = 0; row < rows; row++) {
            int partner = partners[ofRows[row]];
            matches.probeRows[found] = row;
            matches.buildRows[found] = partner;
            found += ~partner >>> 31;
        }
        return found;
    }

    private void findEachValue(Codes codes) {
        dictionary = codes.dictionary();
        partnerOfCode = Capacities.atLeast(partnerOfCode, codes.size());
        Arrays.fill(partnerOfCode, 0, codes.size(), JoinTable.NO_ROW);
        requireNonNull(values).allMatch(codes, (batch, first) -> {
            for (int left = table.index().find(batch.columns(keys), batch.rows(), matches) - 1; left >= 0; left--) {
                partnerOfCode[first + matches.probeRows[left]] = matches.buildRows[left];
            }
            return true;
        });
    }
}
