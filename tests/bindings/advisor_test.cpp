// The C face, from C++.

#include <coachlang.h>
#include <pthread.h>

#include <cmath>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

int failures = 0;

void expect(bool holds, const char *text, int line) {
  if (!holds) {
    std::cerr << "advisor_test.cpp:" << line << ": expected " << text << '\n';
    ++failures;
  }
}

#define EXPECT(condition) expect((condition), #condition, __LINE__)

struct Player {
  std::unique_ptr<CoachlangAdvisor, void (*)(CoachlangAdvisor *)> advisor{
      coachlang_advisor_new(), coachlang_advisor_free};

  bool hear(const std::string &message, int time = 0) {
    auto datagram =
        "(hear " + std::to_string(time) + " online_coach_left " + message + ")";
    return coachlang_hear(advisor.get(), datagram.c_str(), datagram.size() + 1);
  }

  CoachlangOrders orders(int number, const CoachlangSituation &situation = {}) {
    return coachlang_orders(advisor.get(), number, &situation);
  }

  bool complains_of(const std::string &word) {
    const char *error = coachlang_error(advisor.get());
    return error && std::string(error).find(word) != std::string::npos;
  }
};

void orders_have_all_their_parts() {
  Player player;
  EXPECT(player.hear(
      "(define (definerule Wide direc ((and (playm play_on) (bowner opp {X})"
      " (time > 5) (goal_diff == 1) (ppos our {2 3} 0 0 (pt 0 0)))"
      " (do our {7} (pos ((pt ball) + (pt opp X))) (mark {X 2}))"
      " (dont our {7} (pass (rec (pt 0 0) (pt 9 9)))))))"));
  EXPECT(player.hear("(rule (on all))"));
  CoachlangSituation situation{};
  EXPECT(player.orders(7, situation).count == 0);

  situation.has_ball = situation.has_time = situation.has_score = true;
  situation.ball = {-20, 10};
  situation.mode = "play_on";
  situation.owner_team = COACHLANG_OPP;
  situation.owner = 9;
  situation.time = 6;
  situation.our_goals = 1;
  situation.opp[8] = situation.our[1] = {COACHLANG_PLACED, {1, 2}};
  situation.our[2].state = COACHLANG_ABSENT;
  auto told = player.orders(7, situation);
  EXPECT(told.count == 3 && !coachlang_error(player.advisor.get()));
  if (told.count != 3) {
    return;
  }
  const auto &pos = told.items[0], &mark = told.items[1], &pass = told.items[2];
  EXPECT(pos.rule == std::string("Wide") && pos.action == std::string("pos") &&
         !pos.negated);
  EXPECT(pos.has_at && pos.at.x == -19 && pos.at.y == 12 &&
         pos.player_count == 0);
  EXPECT(mark.text == std::string("(mark {2 9})") && !mark.has_at);
  EXPECT(mark.player_count == 2 && mark.players[0] == 2 &&
         mark.players[1] == 9);
  CoachlangPoint point{20, 3};
  EXPECT(!coachlang_nearest(&mark, &point) && point.x == 20);
  EXPECT(pass.negated && coachlang_nearest(&pass, &point) && point.x == 9 &&
         point.y == 3);
}

void descriptions_and_freeform_are_no_orders() {
  Player player;
  EXPECT(player.hear("(info (9 (true) (do opp {7} (shoot))))"));
  EXPECT(!coachlang_freeform(player.advisor.get()));
  EXPECT(player.hear("(freeform \"plan 6\")"));
  EXPECT(coachlang_freeform(player.advisor.get()) == std::string("plan 6"));
  CoachlangSituation unknown{};
  EXPECT(
      coachlang_descriptions(player.advisor.get(), COACHLANG_OPP, 7, &unknown)
          .count == 1);
  EXPECT(player.orders(7).count == 0);
}

void what_is_wrong_is_reported() {
  Player player;
  auto advisor = player.advisor.get();
  EXPECT(player.hear("(advice (9 (true) (do our {0} (hold))))"));
  EXPECT(!player.hear("(unsupported_clang)") &&
         player.complains_of("(clang (ver 7 8))"));
  EXPECT(!player.hear("(advice (clear) \xff)") &&
         player.complains_of("cannot read"));
  EXPECT(!coachlang_hear(advisor, nullptr, 5) && player.complains_of("empty"));
  EXPECT(player.orders(263).count == 0 && player.complains_of("no player 263"));
  EXPECT(coachlang_orders(advisor, 7, nullptr).count == 0 &&
         player.complains_of("NULL"));

  CoachlangSituation wrong[4]{};
  wrong[0].mode = "playon";
  wrong[1].owner_team = COACHLANG_OUR;
  wrong[2].our[0].state = 77;
  wrong[3].opp[10] = {COACHLANG_PLACED, {NAN, 0}};
  const char *words[] = {"play_on", "no player 0", "77", "finite"};
  for (int index = 0; index < 4; ++index) {
    EXPECT(player.orders(7, wrong[index]).count == 0 &&
           player.complains_of(words[index]));
  }
  EXPECT(player.orders(7).count == 1 && !coachlang_error(advisor));

  EXPECT(!coachlang_hear(nullptr, "", 0) &&
         coachlang_orders(nullptr, 7, wrong).count == 0);
  EXPECT(coachlang_error(nullptr) && !coachlang_freeform(nullptr));
  EXPECT(!coachlang_nearest(nullptr, nullptr));
  coachlang_advisor_free(nullptr);
}

void a_long_or_deep_script_is_followed() {
  Player player;
  for (int time = 0; time < 300; ++time) {
    auto x = std::to_string(time);
    EXPECT(player.hear(
        "(advice (1 (true) (do our {7} (pos (pt " + x + " 0)))))", time));
  }
  auto told = player.orders(7);
  EXPECT(told.count == 2 && told.items[1].at.x == 299);

  std::string point = "(pt 0 0)";
  for (int depth = 0; depth < 150; ++depth) {
    point = "(pt 1 0 " + point + ")";
  }
  EXPECT(player.hear(
      "(advice (clear) (9 (true) (do our {7} (pos " + point + "))))", 300));
  told = player.orders(7);
  EXPECT(told.count == 1 && told.items[0].at.x == 150);
}

void check_reports_each_diagnostic() {
  std::vector<std::string> found;
  auto report = [](const CoachlangDiagnostic *one, void *context) {
    auto where = std::to_string(one->line) + ':' + std::to_string(one->column);
    static_cast<std::vector<std::string> *>(context)->push_back(where + ' ' +
                                                                one->code);
  };
  EXPECT(coachlang_check("\n(rule (on Press))", "19", report, &found));
  EXPECT(!coachlang_check("", "20", report, &found));
  EXPECT(found == std::vector<std::string>{"2:11 undefined-name"});
}

void *run(void *) {
  orders_have_all_their_parts();
  descriptions_and_freeform_are_no_orders();
  what_is_wrong_is_reported();
  a_long_or_deep_script_is_followed();
  check_reports_each_diagnostic();
  return nullptr;
}

} // namespace

int main() {
  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init(&small);
  EXPECT(pthread_attr_setstacksize(&small, 128 << 10) == 0);
  if (pthread_create(&thread, &small, run, nullptr) != 0) {
    return 2;
  }
  pthread_join(thread, nullptr);
  return failures == 0 ? 0 : 1;
}
