package dev.tarn.connectors.iceberg;

import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.lake.LakeFormat;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.lake.LakeTable;
import dev.tarn.core.lake.TableVersion;

public final class IcebergFormat implements LakeFormat {
    @Override
    public String name() {
        return ICEBERG;
    }

    @Override
    public LakeTable open(LakeStorage storage, TableVersion version) {
        return IcebergTable.open(new LakeLog(ICEBERG, storage), version);
    }
}
