package dev.tarn.engine.commit;

import dev.tarn.core.store.Location;
import dev.tarn.engine.segment.Appender;
import java.io.IOException;

/** Where an output's bytes wait for the commit. One thread at a time uses it. */
sealed interface Staging extends Appender permits StagedFile, StagedUpload {
    Location target();

    /** Takes back all that it has been given. */
    void restart() throws IOException;

    /** Closes its file until that is next needed. */
    void rest() throws IOException;

    /** Makes all that it has been given safe from a crash. */
    void flush() throws IOException;

    /** Does all that could make publishing fail, while the job can still fail cleanly. */
    void prepareTarget() throws IOException;

    void abandon() throws IOException;
}
