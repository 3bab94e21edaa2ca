package dev.tarn.cluster.job;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** Keeps the secrets in a job's parameters, such as a signed URL's query, from those who look at the job later. */
public final class Secrets {
    private static final String HIDDEN = "…";

    /** Each way matches what may be shown of a value. The page's {@code drafts.js} must know the same ways. */
    private static final Pattern BEFORE_SECRET = Pattern.compile("""
            (?isx)
              \\w+:// (?= [^/:]* : [^/@]* @ )                   # a URL with a password
            | https?:// [^?]* \\?                               # a URL with a query
            | (?= (.* [?&;])? (sig | [\\w-]*signature) = )      # a signature
            | (\\w+://)? (?= … \\p{XDigit}{64} $ )               # any of these, once it is sealed
            """);

    private Secrets() {}

    public static JobRequest hiddenIn(JobRequest request) {
        return replacedIn(request, secret -> HIDDEN);
    }

    public static String hiddenIn(String value) {
        return replaced(value, secret -> HIDDEN);
    }

    /** The parameters that are not shown as they were given. */
    public static List<String> namesIn(JobRequest request) {
        return request.parameters().entrySet().stream()
                .filter(parameter -> BEFORE_SECRET.matcher(parameter.getValue()).lookingAt())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** With a digest for each secret, so that it can still be compared with a request that is sent again. */
    public static JobRequest sealedIn(JobRequest request) {
        return replacedIn(request, secret -> HIDDEN + DigestUtils.sha256Hex(secret));
    }

    /** A client that sends a job back as it was shown would otherwise learn of its mistake only from a web server. */
    public static void checkNoneIsHiddenIn(JobRequest request) {
        request.parameters().forEach((name, value) -> {
            if (value.endsWith("?" + HIDDEN)) {
                throw Refusal.bad("The parameter " + name + " is a URL whose query was hidden. Give it in full again.");
            }
        });
    }

    private static JobRequest replacedIn(JobRequest request, UnaryOperator<String> replacing) {
        return request.withParameters(request.parameters().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, parameter -> replaced(parameter.getValue(), replacing))));
    }

    private static String replaced(String value, UnaryOperator<String> replacing) {
        Matcher shown = BEFORE_SECRET.matcher(value);
        return shown.lookingAt() ? shown.group() + replacing.apply(value.substring(shown.end())) : value;
    }
}
