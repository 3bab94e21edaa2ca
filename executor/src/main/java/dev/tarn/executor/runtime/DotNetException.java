package dev.tarn.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.error.Site;

/** What .NET would throw. The caller adds the member, its arguments and its place in the script. */
public final class DotNetException extends RuntimeException {
    private final String typeName;
    private final String fix;
    private final transient Site site;

    /** The type is such as {@code FormatException}. The message and the fix are sentences; the fix may be empty. */
    public DotNetException(String typeName, String message, String fix) {
        this(typeName, message, fix, Site.NONE);
    }

    private DotNetException(String typeName, String message, String fix, Site site) {
        super(message, null, false, false);
        this.site = site;
        this.typeName = typeName;
        this.fix = fix;
    }

    /** The same failure, said of the call that is spelled out. */
    public DotNetException inCall(String call) {
        return new DotNetException(typeName, call + " failed. " + getMessage(), fix, site);
    }

    /** The same failure, at this place unless it has one already. */
    public DotNetException at(Site place) {
        return site.equals(Site.NONE) ? new DotNetException(typeName, requireNonNull(getMessage()), fix, place) : this;
    }

    public Site site() {
        return site;
    }

    public String typeName() {
        return typeName;
    }

    public String fix() {
        return fix;
    }
}
