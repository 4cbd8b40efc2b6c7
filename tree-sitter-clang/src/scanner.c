// Marks the bracket that opens a new top-level message. No list may hold that
// token, so the parser ends every list that is still open when it sees one.

#include "tree_sitter/parser.h"

#include <string.h>

// NO_MESSAGE has no width. It is valid only where `say` or `hear` wants its
// message, and says that the message which follows is not theirs.
enum Token { MESSAGE_OPEN, NUL, NO_MESSAGE };

enum Head { OTHER, MESSAGE, COMMAND };

static const char *const MESSAGE_HEADS[] = {
    "define", "rule",   "delete", "freeform",
    "info",   "advice", "meta",   "unsupported_clang",
};

static inline bool is_line_end(int32_t c) { return c == '\n' || c == '\r'; }

static inline bool is_space(int32_t c) {
  return c == ' ' || c == '\t' || is_line_end(c);
}

static inline bool is_word(int32_t c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         (c >= '0' && c <= '9') || c == '_' || c == '-' || c > 0xBF;
}

static inline void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static void pass_until(TSLexer *lexer, int32_t end) {
  do {
    advance(lexer);
  } while (lexer->lookahead != 0 && !is_line_end(lexer->lookahead) &&
           lexer->lookahead != end &&
           !(end == '"' && lexer->lookahead == 0x201D));
}

static void pass_blanks(TSLexer *lexer) {
  while (is_space(lexer->lookahead) || lexer->lookahead == '#') {
    if (lexer->lookahead == '#') {
      pass_until(lexer, '\n');
    } else {
      advance(lexer);
    }
  }
}

// Reads the word after an opening bracket.
static enum Head read_head(TSLexer *lexer) {
  pass_blanks(lexer);
  switch (lexer->lookahead) {
  case 'a':
  case 'd':
  case 'f':
  case 'h':
  case 'i':
  case 'm':
  case 'r':
  case 's':
  case 'u':
    break;
  default:
    return OTHER;
  }

  char word[sizeof "unsupported_clang"] = {0};
  for (size_t length = 0; is_word(lexer->lookahead); length++) {
    if (length == sizeof word - 1 || lexer->lookahead > 'z') {
      return OTHER;
    }
    word[length] = (char)lexer->lookahead;
    advance(lexer);
  }

  if (strcmp(word, "say") == 0 || strcmp(word, "hear") == 0) {
    return COMMAND;
  }
  for (size_t i = 0; i < sizeof MESSAGE_HEADS / sizeof *MESSAGE_HEADS; i++) {
    if (word[0] == MESSAGE_HEADS[i][0] && strcmp(word, MESSAGE_HEADS[i]) == 0) {
      return MESSAGE;
    }
  }
  return OTHER;
}

// Whether the message is complete and a further `)` follows it. Giving up at
// the next message keeps the scanning linear; so does giving up at a foreign
// comment or quote, which could hide one.
static bool is_enclosed(TSLexer *lexer, enum Head head) {
  unsigned inner_messages = head == COMMAND ? 1 : 0;
  for (unsigned depth = 1; depth > 0;) {
    pass_blanks(lexer);
    int32_t c = lexer->lookahead;
    if (c == 0 || c == ';' || c == '\'' || (c >= 0x2018 && c <= 0x201E)) {
      return false;
    }
    if (c == '"') {
      pass_until(lexer, '"');
    }
    advance(lexer);
    if (c == '/' && (lexer->lookahead == '/' || lexer->lookahead == '*')) {
      return false;
    }
    if (c == ')') {
      depth--;
    } else if (c == '(') {
      depth++;
      if (read_head(lexer) != OTHER && inner_messages-- == 0) {
        return false;
      }
    }
  }
  pass_blanks(lexer);
  return lexer->lookahead == ')';
}

bool tree_sitter_clang_external_scanner_scan(void *payload, TSLexer *lexer,
                                             const bool *valid) {
  (void)payload;
  bool starts_line = false;
  if (valid[NO_MESSAGE]) {
    lexer->mark_end(lexer);
  }
  while (is_space(lexer->lookahead)) {
    starts_line = is_line_end(lexer->lookahead);
    lexer->advance(lexer, true);
  }

  // The generated lexer cannot match a NUL, which would start error recovery.
  if (lexer->lookahead == 0 && !lexer->eof(lexer)) {
    advance(lexer);
    lexer->mark_end(lexer);
    lexer->result_symbol = NUL;
    return true;
  }

  if (lexer->lookahead != '(') {
    return false;
  }
  advance(lexer);
  if (!valid[NO_MESSAGE]) {
    lexer->mark_end(lexer);
  }
  enum Head head = read_head(lexer);
  if (head == OTHER) {
    return false;
  }
  // A message is its `say`'s unless it starts a line, and stands alone unless
  // it is in the middle of one. In those two cases the brackets decide.
  //
  // MESSAGE_OPEN depends on the text alone. A reparse may ask for it in another
  // state than the first parse did, and must get the same answer.
  if (valid[NO_MESSAGE] && head == MESSAGE) {
    lexer->result_symbol = NO_MESSAGE;
    return starts_line && !is_enclosed(lexer, head);
  }
  lexer->result_symbol = valid[NO_MESSAGE] ? NO_MESSAGE : MESSAGE_OPEN;
  return starts_line || !is_enclosed(lexer, head);
}

void *tree_sitter_clang_external_scanner_create(void) { return NULL; }

void tree_sitter_clang_external_scanner_destroy(void *payload) {
  (void)payload;
}

unsigned tree_sitter_clang_external_scanner_serialize(void *payload,
                                                      char *buffer) {
  (void)payload;
  (void)buffer;
  return 0;
}

void tree_sitter_clang_external_scanner_deserialize(void *payload,
                                                    const char *buffer,
                                                    unsigned length) {
  (void)payload;
  (void)buffer;
  (void)length;
}
