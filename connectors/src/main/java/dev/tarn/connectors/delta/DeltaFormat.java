package dev.tarn.connectors.delta;

import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.lake.LakeFormat;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.lake.TableVersion;

public final class DeltaFormat implements LakeFormat {
    @Override
    public String name() {
        return DELTA;
    }

    @Override
    public LakeTable open(LakeStorage storage, TableVersion version) {
        return DeltaTable.open(new LakeLog(DELTA, storage), version);
    }
}
