// coachlang's library: from what a player hears to what he is told.
//
// A pointer must be NULL or lead to what its type says, and a string must end in NUL. NULL is
// never followed. Only one thread may use an advisor at a time. No function throws or unwinds, and
// in an optimised build none needs more than 64 KiB of stack.

#ifndef COACHLANG_H
#define COACHLANG_H

// Made by cbindgen. To make it again, run `UPDATE=1 tests/bindings/run`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// It is not known who had the ball, or where a player is.
#define COACHLANG_UNKNOWN 0

// Our team.
#define COACHLANG_OUR 1

// The opponents.
#define COACHLANG_OPP 2

// Nobody has had the ball yet.
#define COACHLANG_NOBODY 3

// A player stands at a known point.
#define COACHLANG_PLACED 4

// A player is not in the match.
#define COACHLANG_ABSENT 5

// Keeps what one team's coach has said, and answers what a player is told.
typedef struct CoachlangAdvisor CoachlangAdvisor;

// In metres, in the team's own coordinates: its goal is at x = -52.5.
typedef struct CoachlangPoint {
  double x;
  double y;
} CoachlangPoint;

// One action for one player.
typedef struct CoachlangOrder {
  // The name of the rule that gives it, or "advice" or "info".
  const char *rule;
  // The action's keyword, such as "pos" or "mark".
  const char *action;
  // The action in CLang, with its names and variables written out.
  const char *text;
  // It comes from a `dont`.
  bool negated;
  // The action's region comes to one point, which is `at`.
  bool has_at;
  struct CoachlangPoint at;
  // The first `player_count` are those whom the action names, such as the opponents to mark.
  int players[11];
  size_t player_count;
  // For `coachlang_nearest`.
  const void *region;
} CoachlangOrder;

// They are good, with their strings, until their advisor is next asked, told or freed.
typedef struct CoachlangOrders {
  const struct CoachlangOrder *items;
  size_t count;
} CoachlangOrders;

typedef struct CoachlangPlayer {
  // `COACHLANG_UNKNOWN`, `COACHLANG_PLACED` or `COACHLANG_ABSENT`.
  int state;
  struct CoachlangPoint at;
} CoachlangPlayer;

// A moment in a match. In one that is all zeros, nothing is known.
typedef struct CoachlangSituation {
  bool has_ball;
  struct CoachlangPoint ball;
  // A play mode of CLang such as "play_on", "other" for one that it cannot name, or NULL.
  const char *mode;
  // Who last had the ball: `COACHLANG_UNKNOWN`, `COACHLANG_NOBODY`, or else `COACHLANG_OUR` or
  // `COACHLANG_OPP` with his number in `owner`.
  int owner_team;
  int owner;
  bool has_time;
  uint32_t time;
  bool has_score;
  uint32_t our_goals;
  uint32_t opp_goals;
  // Player 1 comes first.
  struct CoachlangPlayer our[11];
  struct CoachlangPlayer opp[11];
} CoachlangSituation;

// A finding of `coachlang_check`. Lines and columns count from 1, and columns count characters.
typedef struct CoachlangDiagnostic {
  size_t line;
  size_t column;
  size_t end_line;
  size_t end_column;
  // "error", "warning" or "hint".
  const char *severity;
  const char *group;
  const char *code;
  const char *message;
} CoachlangDiagnostic;

// The diagnostic is good only during the call, which must not throw.
typedef void (*CoachlangReport)(const struct CoachlangDiagnostic *diagnostic, void *context);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// An advisor who has heard nothing. Give it to `coachlang_advisor_free` in the end.
struct CoachlangAdvisor *coachlang_advisor_new(void);

void coachlang_advisor_free(struct CoachlangAdvisor *advisor);

// Takes any datagram that a player receives, or a bare message, up to its `length` or its first
// NUL. Returns false, and changes nothing, if it cannot be read.
bool coachlang_hear(struct CoachlangAdvisor *advisor, const char *datagram, size_t length);

// What our `player` is certainly told, in the order of the script. What depends on an unknown part
// of the situation is left out. If an argument is wrong there are none, and there is an error.
struct CoachlangOrders coachlang_orders(struct CoachlangAdvisor *advisor,
                                        int player,
                                        const struct CoachlangSituation *situation);

// Likewise what the coach expects a player to do, which orders nothing: his `model` rules, his
// `info`, and all that he says of opponents. `team` is `COACHLANG_OUR` or `COACHLANG_OPP`.
struct CoachlangOrders coachlang_descriptions(struct CoachlangAdvisor *advisor,
                                              int team,
                                              int player,
                                              const struct CoachlangSituation *situation);

// Moves `point` to the nearest point of the action's region, unless it lies within. Returns false,
// and leaves it, if the action has no region or an empty one.
bool coachlang_nearest(const struct CoachlangOrder *order, struct CoachlangPoint *point);

// Why the advisor's last datagram changed nothing, or its last question had no answer, or else
// NULL. It is good until the advisor is next asked, told or freed.
const char *coachlang_error(const struct CoachlangAdvisor *advisor);

// The text of the last datagram if that was a `freeform` message, or else NULL. It is good until
// the advisor is next told or freed.
const char *coachlang_freeform(const struct CoachlangAdvisor *advisor);

// Checks a script that stands alone, and calls `report` with each diagnostic and with `context`.
// `target` is "2001", "11", "19", or "any" or NULL. Returns false if it could not check, as for a
// NULL `text` or another target.
bool coachlang_check(const char *text, const char *target, CoachlangReport report, void *context);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* COACHLANG_H */
