// Fits the weights of the Kommt rein! expert. Playing never needs this file.
//
//   g++ -std=c++20 -O3 -march=native -ffast-math training/fit_kommt_rein_expert.cpp -o fit
//   ./fit 400000 > kokowidgets/kommt_rein/bots/weights.txt
//
// It plays games, and moves its forecast for each plan toward the exact average, over all
// calls and colours, of the forecast after the best next placing (fitted value iteration).
// `describe` and `Sums` must agree with `forecast` in kommt_rein/bots/forecast.py.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

using Cells = unsigned;  // one bit for each cell, in reading order
using std::min;
using std::popcount;
#define EACH(cell, cells) \
  for (Cells rest = (cells), cell; cell = std::countr_zero(rest), rest; rest &= rest - 1)

constexpr Cells ALL = (1 << 25) - 1, LEFT = 0x108421, CORNERS = 1 | 1 << 4 | 1 << 20 | 1 << 24;
constexpr int JOKER = 10, CORNER_POINTS[] = {0, 0, 3, 6, 10};
constexpr int UNITS = 64, ROLES = 9, COUNTS = 4, SCALE = 100;
const char* NAMES[] = {"largest", "stray", "cut-off", "grows", "joins", "by-stray", "joins-strays",
                       "in-reach", "out-of-reach", "free", "size", "strays", "corners"};
constexpr int ROWS_OF_COUNT[] = {25, 13, 8, 20};

struct alignas(64) Weights {
  float row[ROLES + COUNTS][25][UNITS], plenty[UNITS], output[UNITS];
} weights, gradient, mean, square;
constexpr int WEIGHTS = sizeof(Weights) / sizeof(float);

std::mt19937_64 dice(1);
float chance() { return (dice() >> 40) / 16777216.f; }

Cells beside(Cells c) { return (c << 5 | c >> 5 | (c & ~LEFT) >> 1 | (c << 1 & ~LEFT)) & ALL; }

Cells spread(Cells cells, Cells within) {
  for (Cells more; (more = cells | (beside(cells) & within)) != cells;) cells = more;
  return cells;
}

Cells called(int call, Cells free) {
  Cells line = call < 5 ? LEFT << call : call < JOKER ? 31 << 5 * (call - 5) : ALL;
  return line & free ? line & free : free;
}

struct Plan {
  Cells colour[4] = {}, free = ALL;
  Plan with(int cell, int chip) const {
    Plan next = *this;
    next.colour[chip] |= 1 << cell, next.free ^= 1 << cell;
    return next;
  }
  int corner_colours() const {
    return std::ranges::count_if(colour, [](Cells own) { return (own & CORNERS) != 0; });
  }
  bool corners_differ() const { return corner_colours() == popcount(CORNERS & ~free); }
};

struct Features {
  std::array<Cells, ROLES + COUNTS> rows = {};
  int size = 0;
};

Features describe(const Plan& plan, int colour) {
  Cells own = plan.colour[colour], free = plan.free, largest = 0, once = 0, twice = 0;
  int size = 0;
  for (Cells left = own; left;) {
    Cells group = spread(left & -left, own), rim = beside(group) & free;
    left ^= group, twice |= once & rim, once |= rim;
    if (popcount(group) > size) size = popcount(group), largest = 0;
    if (popcount(group) == size) largest |= group;
  }
  Cells reach = own ? spread(largest, own | free) : free, rim = beside(largest) & free;
  Cells strays = own & reach & ~largest;
  int corners = popcount(free & CORNERS) * 4 + 2 * !!(own & CORNERS) + plan.corners_differ();
  return {{largest, strays, own & ~reach, rim & ~twice, rim & twice, once & ~rim & ~twice,
           twice & ~rim, free & ~once & reach, free & ~once & ~reach, 1u << popcount(free),
           1u << min(size, 12), 1u << min(popcount(strays), 7), 1u << corners},
          size};
}

// The hidden units for one colour. A similar plan costs only the rows that differ.
struct Sums {
  float unit[UNITS];
  Features features;
  Sums changed(const Features& next) const {
    Sums sums = *this;
    for (int k = 0; k < ROLES + COUNTS; k++)
      EACH(i, features.rows[k] ^ next.rows[k]) {
        float sign = next.rows[k] >> i & 1 ? 1 : -1;
        for (int u = 0; u < UNITS; u++) sums.unit[u] += sign * weights.row[k][i][u];
      }
    sums.features = next;
    return sums;
  }
  float forecast() const {
    float more = 0;
    for (int u = 0; u < UNITS; u++) more += std::max(unit[u], 0.f) * weights.output[u];
    return features.size + more;
  }
};

void adam(float rate) {
  static int steps = 0;
  rate *= std::sqrt(1 - std::pow(.999, ++steps));
  auto w = (float*)&weights, g = (float*)&gradient, m = (float*)&mean, s = (float*)&square;
  for (int i = 0; i < WEIGHTS; i++) {
    m[i] += .1f * (g[i] - m[i]), s[i] += .001f * (g[i] * g[i] - s[i]);
    w[i] += rate * m[i] / (std::sqrt(s[i]) + 1e-6f), g[i] = 0;
  }
}

void learn(const Sums& sums, float plenty, float error) {
  float back[UNITS];
  for (int u = 0; u < UNITS; u++) {
    back[u] = sums.unit[u] > 0 ? error * weights.output[u] : 0;
    gradient.output[u] += error * std::max(sums.unit[u], 0.f);
    gradient.plenty[u] += back[u] * plenty;
  }
  for (int k = 0; k < ROLES + COUNTS; k++)
    EACH(i, sums.features.rows[k])
      for (int u = 0; u < UNITS; u++) gradient.row[k][i][u] += back[u];
}

struct Bag {
  int chips[4] = {25, 25, 25, 25}, total = 100;
  int draw() {
    int chip = 0;
    for (int n = dice() % total; (n -= chips[chip]) >= 0;) chip++;
    return chips[chip]--, total--, chip;
  }
  float share(int colour) const { return float(chips[colour]) / total; }
  float plenty(int colour) const { return std::round(8 * (4 * share(colour) - 1)); }
};

// Learns from one plan, and gives the best cell for each call and chip.
auto study(const Plan& plan, const Bag& bag) {
  Sums now[4];
  float after[25][4][4], value[25][4] = {}, error[4], total = 0;
  for (int c = 0; c < 4; c++) {
    Sums bare;
    for (int u = 0; u < UNITS; u++) bare.unit[u] = bag.plenty(c) * weights.plenty[u] / 4;
    now[c] = bare.changed(describe(plan, c));
    total += error[c] = -now[c].forecast();
  }
  total -= CORNER_POINTS[plan.corner_colours()];
  EACH(cell, plan.free)
    for (int chip = 0; chip < 4; chip++) {
      Plan next = plan.with(cell, chip);
      value[cell][chip] = CORNER_POINTS[next.corner_colours()];
      for (int c = 0; c < 4; c++) {
        int first_other = c == 0;  // outside the corners, all other colours are alike to c
        float& forecast = after[cell][chip][c];
        if (!next.free) forecast = describe(next, c).size;
        else if (chip != c && chip > first_other && !(CORNERS >> cell & 1))
          forecast = after[cell][first_other][c];
        else forecast = now[c].changed(describe(next, c)).forecast();
        value[cell][chip] += forecast;
      }
    }
  std::array<std::array<int, 4>, JOKER + 1> best;
  for (int call = 0; call <= JOKER; call++)
    for (int chip = 0; chip < 4; chip++) {
      int top = -1;
      EACH(cell, called(call, plan.free))
        if (top < 0 || value[cell][chip] > value[top][chip]) top = cell;
      best[call][chip] = top;
      float likely = bag.share(chip) * (call == JOKER ? 2 : 1) / 12;
      total += likely * value[top][chip];
      for (int c = 0; c < 4; c++) error[c] += likely * after[top][chip][c];
      if (CORNERS >> top & 1)  // new corner points go to the colour that brings them
        error[chip] += likely * (CORNER_POINTS[plan.with(top, chip).corner_colours()] -
                                 CORNER_POINTS[plan.corner_colours()]);
    }
  // Only the sum decides a move. A little of each colour's own error keeps its part meaningful.
  if (plan.free != ALL)
    for (int c = 0; c < 4; c++) learn(now[c], bag.plenty(c) / 4, .9f * total + .1f * error[c]);
  return best;
}

void play_one_game() {
  int players = dice() % 2 ? 2 : 1 + dice() % 4;
  Bag bag;
  Plan plan = Plan().with(dice() % 25, bag.draw());
  while (plan.free) {
    for (int other = 1; other < players; other++) bag.draw();
    auto best = study(plan, bag);
    int chip = bag.draw(), call = min<int>(dice() % 12, JOKER), cell = best[call][chip];
    if (chance() < .05)  // now and then a poor move, so that poor plans are rated well too
      do cell = dice() % 25; while (!(called(call, plan.free) >> cell & 1));
    plan = plan.with(cell, chip);
  }
}

void print(const char* name, const float* row, float scale) {
  std::printf("%s", name);
  for (int u = 0; u < UNITS; u++) std::printf(" %ld", std::lround(row[u] * scale));
  std::puts("");
}

int main(int count, char** arguments) {
  int games = count > 1 ? std::atoi(arguments[1]) : 400000;
  for (int i = 0; i < WEIGHTS; i++) ((float*)&weights)[i] = (chance() - .5f) * .2f;
  for (int game = 1; game <= games; game++) {
    play_one_game();
    if (game % 4 == 0) adam(.004f * (1 - float(game) / games));
  }
  std::printf("# Fitted on %d games by training/fit_kommt_rein_expert.cpp. See bots/forecast.py.\n", games);
  for (int k = 0; k < ROLES + COUNTS; k++)
    for (int i = 0; i < (k < ROLES ? 25 : ROWS_OF_COUNT[k - ROLES]); i++)
      print(NAMES[k], weights.row[k][i], SCALE);
  print("plenty", weights.plenty, SCALE / 4.f);
  print("output", weights.output, 10 * SCALE);
}
