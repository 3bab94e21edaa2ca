package dev.tarn.engine.segment;

import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/**
 * A process that runs vertices for another's job.
 *
 * @param name such as "The worker on 10.0.0.7"
 * @param scratch for the segments that it keeps, and for parts on their way to a store
 */
public record RemoteMachine(String name, Path scratch) {
    /** Follows a file's name in a message. */
    String from() {
        return " from " + StringUtils.uncapitalize(name);
    }
}
