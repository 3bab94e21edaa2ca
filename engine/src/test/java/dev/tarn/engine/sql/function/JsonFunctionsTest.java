package dev.tarn.engine.sql.function;

import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.json.JsonBuilders;
import dev.tarn.functions.sql.json.JsonReaders;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class JsonFunctionsTest {
    private static final Map<String, String> SPELLINGS = Map.of(
            "json_extract_scalar/2", "CASE WHEN json_valid($1) THEN json_value($1, $2) ->> '$' END",
            "get_json_object/2", "CASE WHEN json_valid($1) THEN $1 ->> $2 END");

    private static final Domain DOCUMENTS = Domain.of(
            "VARCHAR",
            "|null|-7|\"é\\n\\u0001\"|[]|[1, 2,]|[[1, 2], {\"a\": [true]}, null]|{ \"a\" : {\"b\": [2.5, \"x\"]}, \"1\": null, \"a\": 2 }|{\"a\": \"2020-01-02\", \"a.b\": 0.5}|{\"a\": 1} x|[1"
                    + "|[2.5, 1e2, 1e-7, 1e21, -0, 18446744073709551615, [18446744073709551616, NaN, 1.10], \"3\", false]");
    private static final Domain PATHS =
            Domain.of("VARCHAR", "|$|a|a.b|1|$.a.b[1]|$.\"a.b\"|$[0]|$[#-2].a[-1]|$[#]|$[5]|$[6][0]|/a/b/0|/1");

    private static List<Domain> domainsOf(SqlSignature function, Field parameter) {
        return switch (parameter.name()) {
            case "json", "text" -> List.of(DOCUMENTS);
            case "path" ->
                parameter.type().kind() == Kind.STRING
                        ? List.of(Domain.of("VARCHAR", "$.a|$.a.b[1]|$[0]|$.z"))
                        : List.of(
                                PATHS,
                                function.names().get(0).startsWith("json_extract")
                                        ? Domain.of("INTEGER", "0|1|-1|9")
                                        : Domain.constants("VARCHAR", "a"),
                                Domain.constants("VARCHAR", "$.*|$[*][0]|$a"),
                                Domain.constants("VARCHAR[]", "[a, '$[1]']"));
            case "structure" ->
                List.of(
                        Domain.constants(
                                "VARCHAR",
                                "[\"INTEGER\"]|[\"DECIMAL(5,1)\"]|[\"BOOLEAN\"]|[\"JSON\"]|\"VARCHAR\"|{\"a\": {\"b\": [\"VARCHAR\"]}, \"1\": \"INT\"}|{\"a\": \"DATE\"}|[\"INT\", \"INT\"]"));
            case "key" -> List.of(Domain.of("VARCHAR"));
            default -> function.isVariadic() ? Domain.ofEach("VARCHAR") : Domain.ofEveryType();
        };
    }

    /** A list shows a text in quotes where it shows JSON bare. */
    private static boolean differsOnlyByJsonBeingText(FunctionCheck.Difference found) {
        Outcome ours = found.ours();
        Outcome theirs = found.theirs();
        return ours.type().equals(theirs.type().replace("JSON", "VARCHAR"))
                && Objects.equals(
                        theirs.type().equals("JSON[]") ? StringUtils.replaceChars(ours.text(), "'", "") : ours.text(),
                        theirs.text());
    }

    @Test
    void jsonIsReadAndWrittenAsInDuckDb() throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(
                    new RegistryCalls(SPELLINGS, JsonFunctionsTest::domainsOf)
                            .of(JsonReaders.class, JsonBuilders.class),
                    JsonFunctionsTest::differsOnlyByJsonBeingText);
        }
    }
}
