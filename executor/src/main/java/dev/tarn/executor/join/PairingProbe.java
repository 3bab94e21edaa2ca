package dev.tarn.executor.join;

import dev.tarn.core.plan.JoinType;
import dev.tarn.core.vector.Batch;

/** Inner and outer joins, which give every matching pair. */
record PairingProbe(JoinType type, Candidates candidates, Pairs pairs) implements JoinProbe {
    @Override
    public void match(Batch probe, boolean[] matched) {
        int found = candidates.find(probe);
        int rowBytes = found > 0 ? pairs.widestRow(probe) : 0;
        if (candidates.areSingle()) {
            candidates.addAllTo(pairs, found);
        } else {
            addEach(probe, found, rowBytes, matched);
        }
        pairs.flush(probe, rowBytes, matched);
    }

    private void addEach(Batch probe, int found, int rowBytes, boolean[] matched) {
        for (int cursor = 0; cursor < found; cursor++) {
            while (candidates.hasNext(cursor)) {
                if (pairs.add(candidates.probeRow(cursor), candidates.next(cursor))) {
                    pairs.flush(probe, rowBytes, matched);
                }
            }
        }
    }

    @Override
    public void conclude(Batch probe, boolean[] matched) {
        if (type.keepsUnmatchedLeft()) {
            pairs.emitUnmatchedProbe(probe, matched);
        }
    }

    @Override
    public void endTable() {
        if (type.keepsUnmatchedRight()) {
            pairs.emitUnmatchedBuild();
        }
    }
}
