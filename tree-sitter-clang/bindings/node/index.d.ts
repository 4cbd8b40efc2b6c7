/** The grammar, for `Parser.setLanguage`. */
declare const grammar: { language: unknown; nodeTypeInfo: object[] };
export = grammar;
