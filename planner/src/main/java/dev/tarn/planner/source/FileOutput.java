package dev.tarn.planner.source;

import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.OutputPattern;
import dev.tarn.planner.job.BoundScript;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * An output to files, apart from its rows.
 *
 * @param extensions of the older files that count as data beside its own
 * @param formatSpan where the script chooses the format
 */
public record FileOutput(
        Destination destination,
        Format format,
        Set<String> extensions,
        boolean header,
        OutputPattern.Replaces replaces,
        Span formatSpan) {

    /** The plan gives the columns, and then any others that {@code order} sorts by. */
    public BoundScript.Output of(
            RelNode plan, List<Field> columns, List<Plan.SortKey> order, FileFinder finder, Span span) {
        Optional<OutputPattern> pattern =
                destination.isPattern() ? Optional.of(pattern(columns, finder)) : Optional.empty();
        finder.refuseOutputToLakeTable(destination);
        Sink.Output sink = sink(pattern.map(OutputPattern::pieces).orElse(List.of()), columns);
        return new BoundScript.Output(
                plan,
                columns.stream().map(Field::name).toList(),
                clustered(sink, order),
                destination
                        .location()
                        .<BoundScript.Target>map(location -> new BoundScript.Files(location, pattern))
                        .orElseGet(BoundScript.StandardOutput::new),
                sink,
                Sites.of(span));
    }

    private OutputPattern pattern(List<Field> columns, FileFinder finder) {
        Span span = destination.span();
        OutputPattern pattern = Sites.blame(
                span, () -> new OutputPattern(new FilePattern(destination.name()), columns, extensions, replaces));
        Location start = destination.location().orElseThrow();
        boolean matchesAnyName =
                pattern.firstPrefix().isEmpty() || (pattern.folders().isEmpty() && pattern.ownsFolders());
        if (pattern.overwrites() && matchesAnyName && finder.isTop(start, span)) {
            throw Sites.errorAt(
                    span,
                    "Overwriting here could delete any data in " + start + ".",
                    Wording.of(
                            "Give the output a folder of its own",
                            Wording.onlyInUsql(", as in \"out/part{*}.csv\""),
                            "."));
        }

        return pattern;
    }

    private Sink.Output sink(List<PathPiece> path, List<Field> columns) {
        List<Field> inFiles = IntStream.range(0, columns.size())
                .filter(column -> path.stream().noneMatch(piece -> piece.column() == column))
                .mapToObj(columns::get)
                .toList();
        if (inFiles.isEmpty()) {
            throw new ScriptError(
                    destination.span(),
                    "Every column is in the path, so the files would hold nothing.",
                    "Select another column too.");
        }
        Sink.File file = Sites.blame(
                formatSpan,
                () -> Connectors.checked(new Sink.File(destination.name(), format, inFiles, header, Map.of())));
        return path.isEmpty() ? file : new Sink.Parts(file, path);
    }

    /** Brings the rows of each value in the path together, so that few vertices write to each file or folder. */
    private static List<Plan.SortKey> clustered(Sink.Output sink, List<Plan.SortKey> order) {
        Stream<Plan.SortKey> values = (sink instanceof Sink.Parts parts ? parts.path() : List.<PathPiece>of())
                .stream()
                        .filter(PathPiece::isValue)
                        .map(piece -> new Plan.SortKey(piece.column(), /* descending= */ false));
        return Stream.concat(values.distinct(), order.stream()).toList();
    }
}
