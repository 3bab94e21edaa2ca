package dev.tarn.engine.sql.random;

import java.util.List;
import java.util.function.Supplier;

/** Scalar expressions and subqueries over some columns, which may be an outer query's. */
record RandomExpressions(Choices choose, List<Term> columns, int subqueries) {
    Term any(int depth) {
        Domain domain = choose.domain();
        return new Term(of(domain, depth), domain);
    }

    Term column() {
        return choose.among(columns);
    }

    String leaf(Domain domain) {
        List<Term> fitting =
                columns.stream().filter(column -> column.domain() == domain).toList();
        if (!fitting.isEmpty() && !choose.oneIn(5)) {
            return choose.among(fitting).text();
        }
        return choose.oneIn(8) ? "CAST(NULL AS " + domain.sqlName() + ")" : "(" + choose.among(domain.literals()) + ")";
    }

    String of(Domain domain, int depth) {
        if (depth == 0 || (domain != Domain.BOOLEAN && choose.oneIn(3))) {
            return leaf(domain);
        }
        int next = depth - 1;
        return switch (choose.below(10)) {
            case 0 ->
                "CASE WHEN " + condition(next) + " THEN " + of(domain, next)
                        + (choose.oneIn(3) ? "" : " ELSE " + of(domain, next)) + " END";
            case 1 ->
                choose.among("coalesce", "nullif", "greatest") + "(" + of(domain, next) + ", " + of(domain, next) + ")";
            case 2, 3 -> subqueries > 0 ? queries().scalar(domain) : own(domain, next);
            default -> own(domain, next);
        };
    }

    private RandomQueries queries() {
        return new RandomQueries(choose, columns, subqueries - 1);
    }

    private String own(Domain domain, int depth) {
        return switch (domain) {
            case BOOLEAN -> condition(depth + 1);
            case INTEGER ->
                switch (choose.below(6)) {
                    case 0 -> "length(" + of(Domain.VARCHAR, depth) + ")";
                    case 1 ->
                        "CAST(" + of(choose.among(List.of(Domain.BOOLEAN, Domain.DECIMAL)), depth) + " AS INTEGER)";
                    case 2 ->
                        choose.oneIn(2)
                                ? "day(" + of(Domain.DATE, depth) + ")"
                                : "TRY_CAST(" + leaf(Domain.VARCHAR) + " AS INTEGER)";
                    case 3 -> "(" + of(domain, depth) + choose.among(" % ", " // ") + choose.among("2", "3") + ")";
                    default -> "(" + of(domain, depth) + choose.among(" + ", " - ") + of(domain, depth) + ")";
                };
            case VARCHAR ->
                switch (choose.below(3)) {
                    case 0 -> "(" + of(domain, depth) + " || " + of(domain, depth) + ")";
                    case 1 -> "CAST(" + of(choose.among(List.of(Domain.INTEGER, Domain.DATE)), depth) + " AS VARCHAR)";
                    default -> choose.among("upper", "reverse") + "(" + of(domain, depth) + ")";
                };
            case DECIMAL ->
                "(" + of(domain, depth) + choose.among(" + ", " - ") + leaf(choose.oneIn(2) ? domain : Domain.INTEGER)
                        + ")";
            case DOUBLE ->
                choose.oneIn(2)
                        ? "(" + of(Domain.INTEGER, depth) + " / 4)"
                        : "(" + of(domain, depth) + " + " + of(domain, depth) + ")";
            case DATE -> "(" + of(domain, depth) + " + " + choose.among("1", "2") + ")";
        };
    }

    String condition(int depth) {
        Domain domain = choose.domain();
        Domain other = domain.isNumber() && choose.oneIn(6) ? Domain.DECIMAL : domain;
        int next = Math.max(0, depth - 1);
        String not = choose.oneIn(3) ? " NOT" : "";
        String value = of(domain, choose.below(next + 1));
        return "("
                + switch (choose.below(depth == 0 ? 6 : subqueries > 0 ? 14 : 9)) {
                    case 0, 1 -> value + " = " + of(other, next);
                    case 2 -> value + comparison() + of(other, next);
                    case 3 -> value + " IS" + not + (choose.oneIn(2) ? " NULL" : " DISTINCT FROM " + leaf(domain));
                    case 4 -> value + not + " IN (" + String.join(", ", choose.several(1, 3, () -> leaf(domain))) + ")";
                    case 5 -> value + not + " BETWEEN " + leaf(domain) + " AND " + leaf(domain);
                    case 6 -> condition(next) + " AND " + condition(next);
                    case 7 -> condition(next) + " OR " + condition(next);
                    case 8 -> "NOT " + condition(next);
                    case 9, 10 -> not + " EXISTS (" + queries().query(List.of(domain)) + ")";
                    case 11, 12 -> value + not + " IN (" + queries().query(List.of(domain)) + ")";
                    default ->
                        value + comparison() + choose.among("ANY", "ALL") + " ("
                                + queries().query(List.of(domain)) + ")";
                }
                + ")";
    }

    String comparison() {
        return choose.among(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    /** Sums are cast, so that they can stand wherever their arguments can. */
    String aggregate(Domain domain, Supplier<String> argument, String over) {
        String tail = (choose.oneIn(5) ? " FILTER (WHERE " + condition(0) + ")" : "") + over;
        String distinct = choose.oneIn(4) ? "(DISTINCT " : "(";
        if (domain == Domain.INTEGER && choose.oneIn(2)) {
            return "CAST(count" + (choose.oneIn(2) ? "(*" : distinct + argument.get()) + ")" + tail + " AS INTEGER)";
        }
        return domain.isNumber() && choose.oneIn(2)
                ? "CAST(sum" + distinct + argument.get() + ")" + tail + " AS " + domain.sqlName() + ")"
                : choose.among("min(", "max(") + argument.get() + ")" + tail;
    }

    /** Its frames take all peers or none, so that their order does not matter. */
    String window(Domain domain) {
        String partition = choose.oneIn(3) ? "" : "PARTITION BY " + column().text();
        Term key = column();
        String order = " ORDER BY " + key.text() + choose.among("", " DESC", " NULLS FIRST", " DESC NULLS FIRST");
        if (domain == Domain.INTEGER && choose.oneIn(3)) {
            return "CAST(" + choose.among("rank()", "dense_rank()") + " OVER (" + partition + order + ") AS INTEGER)";
        }
        String unit = key.domain().isNumber() && choose.oneIn(2) ? " RANGE" : " GROUPS";
        String frame = unit + " BETWEEN " + choose.among("UNBOUNDED PRECEDING", "1 PRECEDING", "CURRENT ROW") + " AND "
                + choose.among("UNBOUNDED FOLLOWING", "1 FOLLOWING", "CURRENT ROW");
        return aggregate(
                domain, () -> leaf(domain), " OVER (" + partition + choose.among("", order, order + frame) + ")");
    }
}
