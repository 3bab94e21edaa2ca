package dev.tarn.planner.source;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.job.Policy;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the databases that the settings name, and plans the reading of their rows. */
public record Databases(JobSetting job) {
    /** What a scan takes in place of a file. */
    public InputFile source(String name, Span span) {
        job.require(Policy.Feature.JDBC, span);
        Set<String> known = job.storage().databases();
        if (!known.contains(name)) {
            throw new ScriptError(
                    span,
                    "tarn.toml has no source " + Excerpts.quote(name) + ".",
                    known.isEmpty()
                            ? "Add [sources.NAME] to it, with url = \"jdbc:…\". See docs/storage.md."
                            : Suggestions.instead(name, new TreeSet<>(known)));
        }
        return new InputFile(name, name, 0, "", InputFile.Access.UNMEASURED, null, List.of());
    }

    public DatabaseOutput.Table find(String name, TableName table, Span span) {
        InputFile source = source(name, span);
        return Sites.blame(span, () -> {
            try {
                return job.storage().findTable(name, table);
            } catch (IOException e) {
                throw UnreadableFile.failure(source, e);
            }
        });
    }

    /** The database is asked for the columns now, since the script does not declare them. */
    public Plan.Extract plan(InputFile source, Format.Named format, Span span) {
        List<Field> fields = Sites.blame(span, () -> columnsOf(source, format));
        if (fields.isEmpty() || fields.stream().anyMatch(field -> field.name().isEmpty())) {
            throw new ScriptError(span, "These rows need a name for each column.", "Give each one with AS.");
        }
        return new Plan.Extract(fields, List.of(), format, ReadOptions.STRICT);
    }

    private List<Field> columnsOf(InputFile source, Format.Named format) {
        try {
            return job.storage().columnsOf(source.location(), format);
        } catch (IOException e) {
            throw UnreadableFile.failure(source, e);
        }
    }
}
