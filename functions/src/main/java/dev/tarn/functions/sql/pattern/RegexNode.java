package dev.tarn.functions.sql.pattern;

import java.util.List;

/** A regular expression as a tree. */
sealed interface RegexNode {
    int UNBOUNDED = -1;

    default boolean mayBeEmpty() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().allMatch(RegexNode::mayBeEmpty);
        }
        if (this instanceof Choice choice) {
            return choice.options().stream().anyMatch(RegexNode::mayBeEmpty);
        }
        if (this instanceof Repeat repeat) {
            return repeat.least() == 0 || repeat.body().mayBeEmpty();
        }
        return this instanceof Group group ? group.body().mayBeEmpty() : this instanceof Anchor;
    }

    record Literal(int character) implements RegexNode {}

    record OneOf(CharacterSet set) implements RegexNode {}

    record Sequence(List<RegexNode> parts) implements RegexNode {}

    /** An earlier option is preferred. */
    record Choice(List<RegexNode> options) implements RegexNode {}

    record Repeat(RegexNode body, int least, int most, boolean greedy) implements RegexNode {}

    record Group(int number, RegexNode body) implements RegexNode {}

    /** Matches no character, but only at some places. */
    enum Anchor implements RegexNode {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_EDGE,
        NO_WORD_EDGE;

        boolean holds(byte[] text, int at, int end) {
            return switch (this) {
                case TEXT_START -> at == 0;
                case TEXT_END -> at == end;
                case LINE_START -> at == 0 || text[at - 1] == '\n';
                case LINE_END -> at == end || text[at] == '\n';
                case WORD_EDGE ->
                    (at > 0 && CharacterSet.isOfWord(text[at - 1])) != (at < end && CharacterSet.isOfWord(text[at]));
                case NO_WORD_EDGE -> !WORD_EDGE.holds(text, at, end);
            };
        }
    }
}
