package dev.tarn.engine.config;

/** What a job is billed: its AUs for all its running time, used or not, plus a fee. */
public record Prices(String currency, double perAuHour, double perJob) {
    /** Those of Azure Data Lake Analytics. */
    public static final Prices DEFAULT = new Prices("¥", 102, 2.6);

    static Prices in(SettingsTable table) {
        table.allowOnly("currency", "au_hour", "job");
        return new Prices(
                table.text("currency").orElse(DEFAULT.currency),
                table.amount("au_hour").orElse(DEFAULT.perAuHour),
                table.amount("job").orElse(DEFAULT.perJob));
    }

    public double cost(double auSeconds) {
        return auSeconds / 3600 * perAuHour + perJob;
    }
}
