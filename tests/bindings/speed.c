// For the benchmark. It hears the lines of standard input, and prints the
// microseconds that one player's orders take, and how many he gets. speed.py
// asks the same questions.

#include <coachlang.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { QUESTIONS = 220000 };

int main(void) {
  CoachlangAdvisor *advisor = coachlang_advisor_new();
  char line[8192];
  while (fgets(line, sizeof line, stdin)) {
    if (!coachlang_hear(advisor, line, strlen(line))) {
      fprintf(stderr, "%s\n", coachlang_error(advisor));
      return 1;
    }
  }

  CoachlangSituation now = {
      .has_ball = true, .mode = "play_on", .has_time = true, .has_score = true};
  for (int n = 0; n < 11; ++n) {
    now.our[n] =
        (CoachlangPlayer){COACHLANG_PLACED, {n * 7 - 45, n * 23 % 60 - 30}};
    now.opp[n] =
        (CoachlangPlayer){COACHLANG_PLACED, {45 - n * 7, n * 17 % 60 - 30}};
  }
  size_t told = 0;
  clock_t start = clock();
  for (int n = 0; n < QUESTIONS; ++n) {
    now.ball = (CoachlangPoint){n % 100 - 50, n * 7 % 50 - 25};
    now.owner_team = n % 2 ? COACHLANG_OPP : COACHLANG_OUR;
    now.owner = n % 10 + 1;
    now.time = (uint32_t)n % 1100 * 5;
    told += coachlang_orders(advisor, n % 11 + 1, &now).count;
  }
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  printf("%f %f\n", seconds * 1e6 / QUESTIONS, (double)told / QUESTIONS);
  coachlang_advisor_free(advisor);
  return 0;
}
