package dev.tarn.parser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlHabitsTest {
    private static ScriptError firstError(String text) {
        return ScriptParser.parse(new Script("t", text)).errors().get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELECT 1;                                          => SELECT   => @rows = SELECT
            select * from t                                    => select   => @rows = SELECT
            DECLARE @a = 1; FROM t;                            => FROM     => @rows = SELECT
            WITH a AS (SELECT 1) SELECT * FROM a;              => WITH     => @recent = SELECT
            with a as (select 1) select * from a;              => with     => @recent = SELECT
            @r = WITH a AS (SELECT 1) SELECT * FROM a;         => WITH     => @recent = SELECT
            @r = with a AS (SELECT 1) SELECT * FROM a;         => with     => @recent = SELECT
            @r = SELECT a FROM @t ORDER BY a LIMIT 5;          => LIMIT    => FETCH 10 ROWS
            @r = SELECT a FROM @t limit 5;                     => limit    => FETCH 10 ROWS
            @r = SELECT TOP 5 a FROM @t;                       => TOP      => FETCH 10 ROWS
            @r = SELECT CAST(a AS int) AS b FROM @t;           => CAST     => (int) x
            @r = SELECT cast(f(a) AS int) AS b FROM @t;        => cast     => (int) x
            @r = SELECT a::int AS b FROM @t;                   => :        => (int) x
            @r = SELECT COALESCE(a, 0) AS b FROM @t;           => COALESCE => a ?? b
            @r = SELECT UPPER(a) AS b FROM @t;                 => UPPER    => s.ToUpper()
            @r = SELECT a FROM @t WHERE b == TRUE;             => TRUE     => lower case
            @r = SELECT a FROM @t WHERE a ILIKE "x";           => ILIKE    => LIKE "pattern"
            @r = SELECT a FROM @t GROUP BY ALL;                => ALL      => List the columns
            @r = SELECT a FROM 'a.csv';                        => 'a.csv'  => EXTRACT
            COPY t TO 'a.csv';                                 => COPY     => OUTPUT @rows
            """)
    void sqlIsMarkedAndGetsBothWaysOut(String script, String marked, String form) {
        ScriptError error = firstError(script);
        assertThat(script.substring(error.span().start(), error.span().end())).isEqualTo(marked);
        assertThat(error.fix()).contains(form, "tarn sql");
    }

    @Test
    void aCommentOfSqlIsRecognised() {
        assertThat(firstError("-- totals\nSELECT 1;").fix()).contains("Write //.", "tarn sql");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT a AS LIMIT FROM @t", "SELECT LIMIT FROM @t"})
    void aWordThatIsUsedAsANameIsStillToBeQuoted(String query) {
        assertThat(firstError("@r = " + query + ";").fix()).contains("write [LIMIT]");
    }
}
