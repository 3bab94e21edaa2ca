package dev.tarn.core.error;

/**
 * A text as each language needs it. Readers, writers and inference serve both, so they give both, and the job shows the one
 * for its script.
 */
public record Wording(String usql, String sql) {
    /** Joins the parts. One that is no wording reads the same in both. */
    public static Wording of(Object... parts) {
        var usql = new StringBuilder();
        var sql = new StringBuilder();
        for (Object part : parts) {
            usql.append(part instanceof Wording both ? both.usql : part);
            sql.append(part instanceof Wording both ? both.sql : part);
        }
        return new Wording(usql.toString(), sql.toString());
    }

    public static Wording onlyInUsql(String text) {
        return new Wording(text, "");
    }
}
