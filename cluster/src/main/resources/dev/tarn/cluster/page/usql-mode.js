// Colours U-SQL for Ace. Its keywords are the words in capitals.

const {Mode} = ace.require('ace/mode/text');
const {TextHighlightRules} = ace.require('ace/mode/text_highlight_rules');

class Rules extends TextHighlightRules {
  $rules = {
    start: [
      {token: 'comment', regex: /\/\/.*/},
      {token: 'comment', regex: /\/\*/, next: 'comment'},
      {token: 'string', regex: /@"(?:[^"]|"")*"|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/},
      {token: 'variable', regex: /@+\w+/},
      {token: 'constant.numeric', regex: /\d[\w.]*/},
      {token: word => /^[A-Z_]{2,}$/.test(word) ? 'keyword' : 'identifier', regex: /\w+/}],
    comment: [{token: 'comment', regex: /\*\//, next: 'start'}, {defaultToken: 'comment'}]};
}

export class UsqlMode extends Mode {
  HighlightRules = Rules;
  lineCommentStart = '//';
}
