// Splitting a line of beebasm source, with its Jinja, into pieces to colour.

const MNEMONICS = `ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRA BRK BVC BVS CLC CLD CLI CLR CLV CMP
  CPX CPY DEA DEC DEX DEY EOR INA INC INX INY JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PHX PHY PLA
  PLP PLX PLY ROL ROR RTI RTS SBC SEC SED SEI STA STX STY STZ TAX TAY TRB TSB TSX TXA TXS TYA`;
const DIRECTIVES = `ALIGN ASSERT CLEAR COPYBLOCK CPU ELIF ELSE ENDIF ENDMACRO EQUB EQUD EQUS EQUW
  ERROR FOR GUARD IF INCBIN INCLUDE MACRO MAPCHAR NEXT ORG PRINT PUTBASIC PUTFILE PUTTEXT SAVE SKIP
  SKIPTO`;
const anyOf = (words) => `\\b(?:${words.split(/\s+/).join("|")})\\b`;

const KINDS = {
  template: /\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)/.source,
  comment: /\{#.*?(?:#\}|$)|[\\;].*/.source,
  text: /"[^"]*"|'.'/.source,
  label: /(?<![\w)])\.[*^]?[a-z_]\w*/.source,
  number: /[&$][0-9a-f]+|%[01]+|\b\d[\d.]*/.source,
  mnemonic: anyOf(MNEMONICS),
  directive: anyOf(DIRECTIVES),
  name: /[a-z_]\w*/.source,
  plain: /\s+|./.source,
};
const PIECE = new RegExp(
  Object.values(KINDS)
    .map((source) => `(${source})`)
    .join("|"),
  "gi",
);

/** Gives `{kind, text}` for each piece. */
export const piecesOf = (line) =>
  [...line.matchAll(PIECE)].map(([text, ...groups]) => ({
    kind: Object.keys(KINDS)[groups.findIndex(Boolean)],
    text,
  }));
