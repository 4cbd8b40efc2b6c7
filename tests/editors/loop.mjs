// A script with its tests, a match and a log, for the editors' tests of each.

const TEAM = `# coachlang: uses regions.clang
# We shoot from the box, and stall at the end.
(define (definerule Finish direc ((bpos "Box") (do our {9} (shoot)))))
(define (definerule Stall direc ((time > 99) (do our {9} (hold)))))
(rule (on all))
`;

const REGIONS = '(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))))\n';

const TESTS = `script = "team.clang"

[[test]]
name = "the striker shoots"
ball = [40, 0]
holds = ["Finish"]

[[test]]
name = "he waits at the end"
time = 100
holds = ["Stall"]
`;

/** In ten cycles the ball rolls from x = 5 to x = 50. */
const shows = Array.from(
  { length: 10 },
  (_, index) => `(show ${index + 1} ((b) ${5 * index + 5} 0 0 0))\n`,
);

export const FILES = {
  "team.clang": TEAM,
  "regions.clang": REGIONS,
  "team.test.toml": TESTS,
  "game.rcg": `ULG5\n(playmode 1 play_on)\n(team 1 Red Blue 0 0)\n${shows.join("")}(playmode 10 time_over)\n`,
  "game.rcl":
    "0,1\tRecv Red_Coach: (init Red (version 18))\n" +
    "0,2\tRecv Red_Coach: (say (rule (on)))\n",
};
