package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.history.JobQuery;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.core.error.Excerpts;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The OData options of a list of jobs. */
record ListOptions(Context call) {
    private static final int LARGEST_PAGE = 300;
    private static final Pattern ORDER = Pattern.compile("(?i)\\s*(\\w+)(?:\\s+(asc|desc))?\\s*");

    JobQuery query(long lastSequence) {
        return new JobQuery(
                RestCalls.query(call, "$filter").map(FilterParser::parse).orElse(JobQuery.Filter.ALL),
                listed("$orderby").map(ListOptions::order).toList(),
                RestCalls.number(call, "$skiptoken", 0).orElse(lastSequence),
                RestCalls.skip(call),
                RestCalls.top(call, LARGEST_PAGE, LARGEST_PAGE));
    }

    private static JobQuery.Order order(String text) {
        Matcher order = ORDER.matcher(text);
        if (!order.matches()) {
            throw Refusal.bad("$orderby takes fields with asc or desc, such as submitTime desc, but has "
                    + Excerpts.quote(text) + ".");
        }
        return new JobQuery.Order(FilterParser.field(order.group(1)), "desc".equalsIgnoreCase(order.group(2)));
    }

    private Stream<String> listed(String name) {
        return RestCalls.query(call, name).stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(String::strip)
                .distinct();
    }

    ObjectNode select(ObjectNode job) {
        List<String> fields = listed("$select").toList();
        return fields.isEmpty() || fields.contains("*") ? job : job.retain(fields);
    }

    boolean wantsCount() {
        return RestCalls.flag(call, "$count");
    }

    String linkAfter(JobQuery page) {
        var options = new TreeMap<String, String>();
        call.queryParamMap()
                .keySet()
                .forEach(name -> RestCalls.query(call, name).ifPresent(value -> options.put(name, value)));
        options.put("$skip", String.valueOf(page.skip() + page.top()));
        options.put("$skiptoken", String.valueOf(page.lastSequence()));
        return options.entrySet().stream()
                .map(option ->
                        URLEncoder.encode(option.getKey(), UTF_8) + "=" + URLEncoder.encode(option.getValue(), UTF_8))
                .collect(Collectors.joining("&", call.url() + "?", ""));
    }
}
