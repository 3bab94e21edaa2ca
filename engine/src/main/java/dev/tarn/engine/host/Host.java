package dev.tarn.engine.host;

import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.stage.Capacity;
import dev.tarn.engine.stage.Shuffle;
import dev.tarn.executor.spill.Buckets;
import java.util.List;

/**
 * Runs whole stages. It takes attempts from the ledger and reports them back until the ledger is complete, and keeps an
 * attempt's output only if the ledger accepts it.
 */
public interface Host extends AutoCloseable {
    Capacity capacity();

    /** How many vertices could have a core each. */
    int cores();

    Shuffle shuffle(StageLedger ledger);

    /** One output with the buckets of each part in turn. It takes the parts over. */
    Shuffle concatenate(List<Shuffle> parts);

    /** Brings the rows to this process. */
    Buckets bucketsOf(Shuffle shuffle);

    void write(StageLedger ledger, OutputFile file);

    void write(StageLedger ledger, OutputSet files);

    /** Bytes that have gone to scratch files so far. */
    long spilledBytes();

    @Override
    void close();
}
