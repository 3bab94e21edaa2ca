# Starts Tarn's JVM, for both bin/tarn and a checkout's ./tarn. They say where things are, and then call `launch`:
#
#   lib         the folder of this file
#   jar         tarn.jar
#   spark_jar   tarn-spark.jar
#   samples     the samples, which show the JVM what to keep in its class-data archive
#   cache       the folder for that archive
#   spark_home  a function that prints Spark's folder
#
# shellcheck shell=sh disable=SC2154,SC2086,SC2046

NEEDS_JDK="Tarn needs JDK 17 or later. Install it, or set JAVA_HOME."
DEFAULT_HEAP=-XX:MaxRAMPercentage=45

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 1
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "$NEEDS_JDK"
[ -x "$java" ] || fail "$NEEDS_JDK"

# The heap holds a few large arrays of primitives, so a collector that works beside the AUs only slows them. The parallel
# one takes longer to look through those arrays than the serial one, which it makes up for with more than two cores.
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null) || cores=2
if [ "$cores" -gt 2 ]; then collector=-XX:+UseParallelGC; else collector=-XX:+UseSerialGC; fi

# Of the budget, the JVM's own memory takes a fixed part and the heap takes the rest. A size that is not valid gives
# nothing, and Tarn then says what is wrong with it.
heap_megabytes() {
    printf '%s\n' "$1" | LC_ALL=C awk '
        tolower($0) ~ /^[0-9]+(\.[0-9]+)?[mgt]b?$/ {
            megabytes = $0 * (/[tT]/ ? 1024 * 1024 : /[gG]/ ? 1024 : 1)
            if (megabytes >= 512 && megabytes <= 4 * 1024 * 1024) printf "%.0f", megabytes - 128
        }'
}

# For a heap of so many megabytes, if any are given. Every core fills the young generation, so each gets 16 MB of it, up to
# an eighth of the heap. Without a budget only the JVM knows the heap's size, which a container may limit.
heap_options() {
    young=$((cores > 2 ? 16 * cores : 32))
    if [ -n "$1" ]; then
        young=$((young < $1 / 8 ? young : $1 / 8))
        shape="-Xmx$1m -Xms$(($1 < 864 + young ? $1 : 864 + young))m -Xmn${young}m"
    else
        shape="$DEFAULT_HEAP -XX:InitialRAMPercentage=20 -XX:NewRatio=31"
        [ "$cores" -gt 2 ] || shape="$shape -Xmn${young}m"
    fi
    if [ -r /sys/kernel/mm/transparent_hugepage/enabled ]; then shape="$shape -XX:+UseTransparentHugePages"; fi
    # What outlives one collection is nearly all blocks of a shuffle, which would only be copied again at the next.
    echo "$collector $shape -XX:MaxTenuringThreshold=0"
}

# Java cannot ask whether standard error is a terminal. 0 means that it is not.
terminal_columns() {
    columns=0
    if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
        columns=$(stty size <&2 2>/dev/null | cut -d ' ' -f 2)
        [ "${columns:-0}" -gt 0 ] || columns=80
    fi
    echo "$columns"
}

# Nor can it ask about standard output, to whose terminal a table is fitted. It is read through descriptor 3.
output_size() {
    size=$(stty size <&3 2>/dev/null) || size='0 0'
    echo "${size#* }x${size% *}"
}

# Runs the scripts on standard input with a command, and lists the classes that they load under a name.
list_classes() {
    TARN_HOME=$scratch "$java" "@$lib/jvm.options" $(heap_options "") -XX:TieredStopAtLevel=1 -Dtarn.terminal.output=80x24 \
        -XX:DumpLoadedClassList="$scratch/$1.list" -jar "$jar" \
        "$2" - --root "$scratch" --spill "$scratch" --report "$scratch/$1.json"
}

# Runs the samples, and keeps the classes that they load parsed for later starts. An empty archive records a failure.
make_archive() (
    scratch=$(mktemp -d "$cache/archive.XXXXXX") || exit
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 1' HUP INT TERM
    echo "Preparing Tarn to start quickly. This takes a few seconds, once." >&2
    find "$cache" -maxdepth 1 -name 'classes-*.jsa' -mtime +30 -exec rm -f {} +
    cp -R "$samples/." "$scratch"
    chmod -R u+w "$scratch"
    {
        cat "$scratch"/*.usql | list_classes usql run &
        cat "$scratch"/*.sql "$lib/archive-tables.sql" | list_classes samples sql
        list_classes queries sql <"$lib/archive-queries.sql"
        wait
    } >"$cache/archive.log" 2>&1
    # Each list numbers its classes by itself, and only those of another class loader need their numbers.
    awk '!/ source: / { sub(/ id: [0-9]+$/, ""); if (!seen[$0]++) print }' "$scratch"/*.list >"$scratch/classes"
    # An archive written as the run ends would leave out libraries built for Java 5, such as the command-line parser.
    # From JDK 24 on, it also holds the classes linked.
    "$java" "@$lib/jvm.options" $DEFAULT_HEAP -XX:+IgnoreUnrecognizedVMOptions -XX:+AOTClassLinking \
        -Xshare:dump -XX:SharedClassListFile="$scratch/classes" \
        -XX:SharedArchiveFile="$scratch/classes.jsa" -cp "$jar" >>"$cache/archive.log" 2>&1
    touch "$scratch/classes.jsa"
    mv -f "$scratch/classes.jsa" "$archive"
)

launch() {
    # In the C locale, which cron and containers often have, Java cannot open a file whose name is not ASCII.
    case $(locale charmap 2>/dev/null) in ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;; esac

    # A class-data archive serves only the JVM and the jar that made it. Tarn works without one, but starts more slowly.
    # shellcheck disable=SC2012
    archive=$cache/classes-$(LC_ALL=C TZ=UTC0 ls -lLn "$jar" | cat - "$java" | cksum | cut -d ' ' -f 1).jsa
    if [ ! -f "$archive" ]; then
        # An older JVM does not know all the options.
        "$java" "@$lib/jvm.options" -version >/dev/null 2>&1 || fail "$NEEDS_JDK"
        if mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ]; then make_archive || true; fi
    fi

    memory=
    on=
    previous=
    for argument; do
        case $previous in --memory) memory=$argument ;; --on) on=$argument ;; esac
        case $argument in --memory=*) memory=${argument#*=} ;; --on=*) on=${argument#*=} ;; esac
        previous=$argument
    done
    heap=$(heap_megabytes "$memory")

    options=-Dtarn.terminal.columns=$(terminal_columns)
    output=none
    if [ -t 1 ]; then { output=$(output_size); } 3>&1; fi
    options="$options -Dtarn.terminal.output=$output"

    # The options are split at spaces, and are never patterns.
    set -f
    case $on in spark | spark://* | local | local\[*)
        SPARK_HOME=$(spark_home)
        [ -d "$SPARK_HOME/jars" ] || fail "SPARK_HOME is $SPARK_HOME, which has no jars folder."
        # Spark starts first, and loads Tarn apart from its own libraries.
        exec "$java" "@$lib/jvm.options" "@$lib/spark.options" $options $collector $DEFAULT_HEAP ${heap:+-Xmx${heap}m} \
            ${TARN_JAVA_OPTIONS:-} -cp "$SPARK_HOME/conf:$spark_jar:$SPARK_HOME/jars/*" dev.tarn.spark.rdd.Submit "$jar" "$@"
        ;;
    esac

    set -- ${TARN_JAVA_OPTIONS:-} -jar "$jar" "$@"
    if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" "$@"; fi
    exec "$java" "@$lib/jvm.options" $options $(heap_options "$heap") "$@"
}
