package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the culture that explains the most columns, and under it the type of each. A column stays text wherever a number or
 * a date could be read in two ways.
 */
public final class ColumnTypes {
    private static final List<Kind> WIDENING = List.of(Kind.INT, Kind.LONG, Kind.DECIMAL, Kind.DOUBLE);

    /** Strays are few if there is one among so many values, or if they are no more than one in {@link #VALUES_FOR_EACH_STRAY}. */
    private static final int VALUES_FOR_ONE_STRAY = 8;

    private static final int VALUES_FOR_EACH_STRAY = 50;

    private static final int MOST_WARNINGS = 8;

    private final ValueShapes shapes;
    private final Map<String, ColumnProfile> columns;
    private final Leeway leeway;
    private final Map<String, Fit> fits = new LinkedHashMap<>();
    private final List<String> reasons = new ArrayList<>();
    private final List<InferenceWarning> warnings = new ArrayList<>();
    private final Set<String> beyondWarnings = new LinkedHashSet<>();

    /** Whether a column has such as {@code <5} more than once. They are then no accident, in whichever column one stands. */
    private final boolean hasRanges;

    private final int style;
    private final boolean distrustsMarks;
    private final ValueShape.Order order;
    private final TextFormat spellings;

    /** What a format leaves in doubt. */
    public enum Leeway {
        /** Every value must fit its column, as in JSON. */
        NONE,
        /** Markers are null, and a few strays are bad rows. */
        STRAYS,
        /** So too, and the file looks as if it came from where a point groups thousands. */
        STRAYS_AND_POINTS
    }

    private record Fit(Kind kind, List<ColumnProfile.Tally> taken, List<ColumnProfile.Tally> strays) {}

    public ColumnTypes(ValueShapes shapes, Map<String, ColumnProfile> columns, Leeway leeway) {
        this.shapes = shapes;
        this.columns = columns;
        this.leeway = leeway;
        hasRanges = columns.values().stream().anyMatch(profile -> profile.count(ValueShape.RANGE) > 1);
        List<Integer> best = bestStyles();
        boolean isAmbiguous = best.stream()
                        .map(shapes.styles()::get)
                        .map(NumberStyle::hasUsualPoint)
                        .distinct()
                        .count()
                > 1;
        style = isAmbiguous ? 0 : best.get(0);
        order = provedOrder();
        distrustsMarks = isAmbiguous && (leeway == Leeway.STRAYS_AND_POINTS || !best.contains(0));
        Map<String, Fit> numbers = new HashMap<>();
        // In SQL any fraction makes a double, and that must not speak for a culture in which the fraction is a stray.
        columns.forEach((name, profile) -> asNumbers(profile, style)
                .filter(fit -> !rounds(fit.kind(), fit.taken().stream().map(tally -> tally.shape)))
                .filter(fit -> !distrustsMarks || fit.taken().stream().noneMatch(tally -> tally.shape.isMarked()))
                .ifPresent(fit -> numbers.put(name, fit)));
        spellings = spellingsFor(numbers.values());
        columns.forEach((name, profile) -> Optional.ofNullable(numbers.get(name))
                .or(() -> asOthers(profile))
                .ifPresentOrElse(fit -> accept(name, fit), () -> explainText(name, profile)));
    }

    /** Those that leave the fewest columns as text, and then the fewest strays. */
    private List<Integer> bestStyles() {
        List<List<Fit>> fitsOfStyles = Plan.leading(shapes.styles().size()).stream()
                .map(each -> columns.values().stream()
                        .flatMap(profile -> asNumbers(profile, each).stream())
                        .toList())
                .toList();
        Comparator<List<Fit>> better = Comparator.<List<Fit>>comparingInt(List::size)
                .thenComparingLong(all -> -all.stream()
                        .mapToLong(fit -> ColumnProfile.count(fit.strays()))
                        .sum());
        List<Fit> top = Collections.max(fitsOfStyles, better);
        return Plan.leading(fitsOfStyles.size()).stream()
                .filter(each -> better.compare(fitsOfStyles.get(each), top) == 0)
                .toList();
    }

    private Optional<Fit> asNumbers(ColumnProfile profile, int inStyle) {
        if (profile.count(ValueShape.CODE) > 0 || (hasRanges && profile.count(ValueShape.RANGE) > 0)) {
            return Optional.empty();
        }
        Predicate<ColumnProfile.Tally> isNumber = tally -> tally.shape.family() == ValueShape.Family.NUMBER
                && tally.shape.kinds().get(inStyle) != Kind.STRING;
        List<ValueShape> numbers = profile.values().stream()
                .filter(isNumber)
                .map(tally -> tally.shape)
                .toList();
        long currencies = numbers.stream()
                .map(ValueShape::detail)
                .filter(sign -> sign.length() == 1)
                .distinct()
                .count();
        return numbers.stream()
                .map(shape -> shape.kinds().get(inStyle))
                .max(Comparator.comparingInt(WIDENING::indexOf))
                .filter(kind -> currencies <= 1)
                .filter(kind -> shapes.given().isForSql() || !rounds(kind, numbers.stream()))
                .flatMap(kind -> fit(profile, kind, isNumber));
    }

    private static boolean rounds(Kind kind, Stream<ValueShape> numbers) {
        return kind == Kind.DOUBLE && numbers.anyMatch(ValueShape::exceedsDouble);
    }

    private Optional<Fit> fit(ColumnProfile profile, Kind kind, Predicate<ColumnProfile.Tally> takes) {
        var fit = new Fit(
                kind,
                profile.values().stream().filter(takes).toList(),
                profile.values().stream().filter(takes.negate()).toList());
        long strays = ColumnProfile.count(fit.strays());
        boolean areFew =
                leeway == Leeway.NONE ? strays == 0 && profile.markers().isEmpty() : areFew(strays, profile);
        return Optional.of(fit).filter(found -> areFew && !found.taken().isEmpty());
    }

    private static boolean areFew(long strays, ColumnProfile profile) {
        long values = ColumnProfile.count(profile.values());
        return strays * VALUES_FOR_EACH_STRAY <= values || (strays == 1 && values >= VALUES_FOR_ONE_STRAY);
    }

    /** {@code EITHER} if nothing proves one, or if different dates prove both. */
    private ValueShape.Order provedOrder() {
        if (shapes.hasCulture()) {
            return ValueShape.Order.MONTH_FIRST;
        }
        Set<ValueShape.Order> proofs = columns.values().stream()
                .filter(profile -> fit(profile, Kind.DATE_TIME, tally -> tally.shape.family() == ValueShape.Family.DATE)
                        .isPresent())
                .flatMap(profile -> profile.values().stream())
                .map(tally -> tally.shape.order())
                .filter(ValueShape.Order::isProof)
                .collect(Collectors.toSet());
        return proofs.size() == 1 ? proofs.iterator().next() : ValueShape.Order.EITHER;
    }

    private TextFormat spellingsFor(Collection<Fit> numbers) {
        NumberStyle chosen = shapes.styles().get(style);
        boolean needsOrder = !shapes.hasCulture()
                && order != ValueShape.Order.EITHER
                && columns.values().stream()
                        .flatMap(profile -> profile.values().stream())
                        .anyMatch(tally -> tally.shape.order() == ValueShape.Order.EITHER
                                || tally.shape.order() == ValueShape.Order.DAY_FIRST
                                || tally.shape.detail().equals("."));
        boolean isEnglish = chosen.equals(NumberStyle.PLAIN) || chosen.equals(NumberStyle.COMMA_GROUPS);
        String culture =
                !needsOrder || !isEnglish ? chosen.culture() : order == ValueShape.Order.DAY_FIRST ? "en-GB" : "en-US";
        if (!culture.equals(shapes.given().culture())) {
            reasons.add("The " + (needsOrder ? "dates" : "numbers") + " are written as in " + culture + ".");
        }
        boolean accounting = numbers.stream()
                .flatMap(fit -> fit.taken().stream())
                .anyMatch(tally -> !tally.shape.detail().isEmpty());
        if (accounting) {
            reasons.add("Amounts have a currency's sign or parentheses, which their numbers do not keep.");
        }
        return shapes.given()
                .withSpellings(shapes.given().dateTimeFormat(), culture)
                .withAccounting(accounting || shapes.given().accounting());
    }

    private Optional<Fit> asOthers(ColumnProfile profile) {
        return fit(profile, Kind.BOOL, tally -> tally.shape.equals(ValueShape.BOOL))
                .or(() -> fit(profile, Kind.GUID, tally -> tally.shape.equals(ValueShape.GUID)))
                // Text serves such a column nearly as well, and costs no row.
                .filter(fit -> fit.strays().isEmpty())
                .or(() -> fit(profile, Kind.TIME, tally -> tally.shape.equals(ValueShape.TIME)))
                .or(() -> fit(profile, Kind.DATE_TIME, this::isReadableDate)
                        .filter(fit -> fit.strays().stream()
                                .noneMatch(stray -> stray.shape.family() == ValueShape.Family.DATE)));
    }

    /** Every culture that Tarn chooses but en-US has the day first, whatever it was chosen for. */
    private boolean isReadableDate(ColumnProfile.Tally tally) {
        boolean readsDayFirst = !TextFormat.cultureUnder(spellings.culture()).isEmpty();
        boolean hasRightOrder = tally.shape.order() != ValueShape.Order.EITHER
                || order == (readsDayFirst ? ValueShape.Order.DAY_FIRST : ValueShape.Order.MONTH_FIRST);
        return tally.shape.family() == ValueShape.Family.DATE
                && hasRightOrder
                && FieldReader.converts(
                        tally.example,
                        spellings.isForSql() ? Type.TIMESTAMP : Type.of(Kind.DATE_TIME),
                        TextFormat.BARE.withSpellings(spellings.dateTimeFormat(), spellings.culture()));
    }

    private void accept(String name, Fit fit) {
        fits.put(name, fit);
        if (WIDENING.contains(fit.kind())) {
            DaySerials.warningFor(name, fit.taken()).ifPresent(warning -> warn(name, warning));
        }
        if (!fit.strays().isEmpty()) {
            warn(
                    name,
                    InferenceWarning.of(
                            "The column '" + name + "' is read as "
                                    + (spellings.isForSql()
                                            ? SqlTypes.nameOf(sqlType(fit))
                                            : roomy(fit.kind()).keyword())
                                    + ", so "
                                    + fit.strays().get(0).describe() + " makes a bad row"
                                    + (ColumnProfile.count(fit.strays()) > 1
                                            ? ", and so do " + (ColumnProfile.count(fit.strays()) - 1) + " more values."
                                            : "."),
                            Wording.of(
                                    Terms.SET_ROWS_ASIDE, " To keep them, declare the column ", Terms.AS_TEXT, ".")));
        }
    }

    /** Says why a column is text although most of its values look like something else. */
    private void explainText(String name, ColumnProfile profile) {
        Map<Predicate<ValueShape>, Wording> fixes = new LinkedHashMap<>();
        Set<ValueShape.Family> families =
                profile.values().stream().map(tally -> tally.shape.family()).collect(Collectors.toSet());
        fixes.put(
                shape -> families.equals(Set.of(ValueShape.Family.DATE, ValueShape.Family.NUMBER)),
                Wording.of(
                        "If its numbers are a spreadsheet's counts of days, give their cells a date's format there."));
        fixes.put(
                shape -> shape.family() == ValueShape.Family.DATE,
                Wording.of(
                        "To read it as a ",
                        Terms.DATE,
                        ", add ",
                        option("culture", "en-US"),
                        " for month first or ",
                        option("culture", "en-GB"),
                        " for day first, or a ",
                        new Wording("dateTimeFormat", "dateformat"),
                        "."));
        fixes.put(
                ValueShape.SHORT_YEAR_DATE::equals,
                new Wording(
                        "To read it as a DateTime, add a dateTimeFormat such as \"M/d/yy\" or \"d/M/yy\".",
                        "To read it as a DATE, add a dateformat such as '%m/%d/%y' or '%d/%m/%y'."));
        fixes.put(
                shape -> shape.equals(ValueShape.OTHER_DIGITS)
                        || (shape.family() == ValueShape.Family.NUMBER && profile.count(ValueShape.OTHER_DIGITS) > 0),
                Wording.of("For its numbers, first replace their digits and marks with ASCII's."));
        fixes.put(
                ValueShape.PERCENTAGE::equals,
                Wording.of(
                        "For its numbers, use ",
                        new Wording("decimal.Parse(column.TrimEnd('%'))", "CAST(rtrim(column, '%') AS DOUBLE)"),
                        "."));
        fixes.put(
                shape -> shape.family() == ValueShape.Family.NUMBER,
                Wording.of(
                        "To read it as numbers, name their culture, as in ",
                        option("culture", "en-US"),
                        " for 1,200.5 or ",
                        option("culture", "de-DE"),
                        " for 1.200,5, and any texts for null in ",
                        option("nullValues"),
                        "."));
        boolean hasCodes = profile.count(ValueShape.CODE) > 0;
        fixes.entrySet().stream()
                .filter(fix -> !hasCodes
                        && 2
                                        * ColumnProfile.count(profile.values().stream()
                                                .filter(tally -> fix.getKey().test(tally.shape))
                                                .toList())
                                > ColumnProfile.count(profile.values()))
                .findFirst()
                .ifPresent(fix -> warn(
                        name,
                        InferenceWarning.of(
                                "The column '" + name
                                        + "' is read as text, since its values do not show one way to read them all. It has "
                                        + profile.values().stream()
                                                .map(ColumnProfile.Tally::describe)
                                                .limit(2)
                                                .collect(Collectors.joining(" and "))
                                        + ".",
                                fix.getValue())));
    }

    private void warn(String column, InferenceWarning warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(warning.aboutTypesOf(List.of(column)));
        } else {
            beyondWarnings.add(column);
        }
    }

    private static Type sqlType(Fit fit) {
        return SqlShapes.typeOf(fit.kind(), fit.taken().stream().map(tally -> tally.shape));
    }

    private static Kind roomy(Kind kind) {
        return kind == Kind.INT ? Kind.LONG : kind;
    }

    /** It can be without nulls if it has a value in each of so many {@code rows}, and those are all that there are. */
    public InferredSchema.Column column(String name, OptionalLong rows) {
        Fit fit = fits.get(name);
        if (fit == null) {
            return new InferredSchema.Column(name, Type.STRING, Type.STRING);
        }
        Type type = (spellings.isForSql() ? sqlType(fit) : Type.of(roomy(fit.kind()))).orNull();
        boolean hasNulls = ColumnProfile.count(fit.taken()) + ColumnProfile.count(fit.strays()) < rows.orElse(0);
        return new InferredSchema.Column(
                name,
                type,
                rows.isPresent() ? (spellings.isForSql() ? type : Type.of(fit.kind())).withNullable(hasNulls) : type);
    }

    /** The texts that stand for null, for each column that is not text and has any. */
    Map<String, List<String>> markers() {
        return fits.keySet().stream()
                .filter(name -> !requireNonNull(columns.get(name)).markers().isEmpty())
                .collect(Collectors.toMap(
                        name -> name, name -> requireNonNull(columns.get(name)).markers()));
    }

    /** The given format, with the culture and the accounting that were chosen. */
    public TextFormat spellings() {
        return spellings;
    }

    /** The same, as arguments of a connector. */
    public Format.Named addedTo(Format.Named format) {
        Format.Named local =
                spellings.culture().isEmpty() ? format : format.withDefault("culture", spellings.culture());
        return spellings.accounting() ? local.withDefault("accounting", "true") : local;
    }

    public Assumptions assumptions(int titleRows, boolean hasQuotes) {
        Map<String, String> currencies = new HashMap<>();
        fits.forEach((name, fit) -> fit.taken().stream()
                .map(tally -> tally.shape.detail())
                .filter(sign -> sign.length() == 1)
                .forEach(sign -> currencies.put(name, sign)));
        return new Assumptions(
                columns.keySet().stream()
                        .filter(name ->
                                requireNonNull(columns.get(name)).values().isEmpty())
                        .toList(),
                currencies,
                titleRows,
                hasQuotes,
                shapes.styles().get(style).equals(NumberStyle.PLAIN) && !spellings.accounting(),
                order != ValueShape.Order.EITHER || !spellings.dateTimeFormat().isEmpty(),
                columns.entrySet().stream()
                        .anyMatch(column -> !fits.containsKey(column.getKey()) && awaitsProof(column.getValue())));
    }

    private boolean awaitsProof(ColumnProfile text) {
        return (order == ValueShape.Order.EITHER && text.hasUnorderedDates())
                || (distrustsMarks && asNumbers(text, style).isPresent());
    }

    public List<String> reasons() {
        return reasons;
    }

    public List<InferenceWarning> warnings() {
        List<InferenceWarning> all = new ArrayList<>(warnings);
        if (!beyondWarnings.isEmpty()) {
            all.add(InferenceWarning.of(
                            "More columns have values that their types leave in doubt: "
                                    + Excerpts.list(List.copyOf(beyondWarnings)) + ".",
                            "Declare the columns that you use.")
                    .aboutTypesOf(List.copyOf(beyondWarnings)));
        }
        return all;
    }
}
