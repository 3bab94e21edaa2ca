package dev.tarn.parser.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSplitterTest {
    @Test
    void onlyASemicolonOutsideQuotesAndCommentsEndsAStatement() {
        var split = StatementSplitter.split("SELECT '😀;' AS \";\" /* ; */ -- ;\n;; FROM t; -- done");
        assertThat(split.statements()).containsExactly("SELECT '😀;' AS \";\" /* ; */ -- ;\n;", "FROM t;");
        assertThat(split.rest()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "SELECT 'a;", "SELECT 'it''s;", "SELECT \"a;", "SELECT $$a;", "/* a;"})
    void whatIsNotClosedGoesOn(String text) {
        var split = StatementSplitter.split("FROM t; " + text);
        assertThat(split.statements()).containsExactly("FROM t;");
        assertThat(split.rest()).isEqualTo(text);
    }

    @Test
    void anOpenStringIsGivenSoFar() {
        assertThat(StatementSplitter.split("SELECT 'a' FROM 'data/tr").openString())
                .hasValue("data/tr");
        assertThat(StatementSplitter.split("SELECT 'a' FROM ").openString()).isEmpty();
    }
}
