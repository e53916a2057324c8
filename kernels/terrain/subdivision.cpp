#include "kernels/terrain/subdivision.hpp"

#include <map>

namespace ochre::terrain {
namespace {

struct Tap {
  int shift;
  double weight;
};

/// Along one axis, the fine point 2q + parity takes from the coarse points q + shift.
struct Mask {
  int parity;
  std::vector<Tap> taps;
};

struct Term {
  Mask x;
  Mask y;
};

/// How one coarse field, of heights or of displacements, spreads over the fine one.
using Stencil = std::vector<Term>;

struct Stencils {
  Stencil heights;
  Stencil top_edges;
  Stencil left_edges;
  Stencil centres;
};

Stencils stencils_of(Subdivision subdivision) {
  const Mask even{0, {{0, 1}}};
  const Mask odd{1, {{0, 1}}};
  const Mask mean{1, {{0, 0.5}, {1, 0.5}}};
  if (subdivision == Subdivision::midpoint) {
    return {{{even, even}, {mean, even}, {even, mean}, {mean, mean}},
            {{odd, even}, {odd, mean}},
            {{even, odd}},
            {{odd, odd}}};
  }
  // An edge takes a quarter of the centres beside it, and through them a part of their corners.
  const Mask beside{0, {{-1, 0.25}, {0, 0.25}}};
  const Mask blur{0, {{-1, 0.125}, {0, 0.75}, {1, 0.125}}};
  return {{{even, even}, {mean, blur}, {blur, mean}, {mean, mean}},
          {{odd, even}},
          {{even, odd}},
          {{odd, odd}, {odd, beside}, {beside, odd}}};
}

/// Along one axis, the pairs (p, p + offset) for first <= p < end.
struct Run {
  int first;
  int end;
  int offset;

  auto operator<=>(const Run&) const = default;  // NOLINT(modernize-use-nullptr): no pointer here
};

/// Each run with its number.
using Runs = std::map<Run, std::size_t>;

struct Link {
  std::size_t fine;
  std::size_t coarse;
  double weight;
};

/// The coarse runs behind fine ones, when a pair's points follow these masks. Adds any new ones.
std::vector<Link> links(const Runs& fine, const Mask& one, const Mask& other, Runs& coarse) {
  std::vector<Link> found;
  for (const auto& [run, number] : fine) {
    const int gap = one.parity + run.offset - other.parity;
    const int first = (run.first - one.parity + 1) >> 1;
    const int end = (run.end - one.parity + 1) >> 1;
    if (gap % 2 != 0 || first == end) continue;
    for (const Tap& p : one.taps) {
      for (const Tap& q : other.taps) {
        const Run behind{first + p.shift, end + p.shift, gap / 2 + q.shift - p.shift};
        found.push_back(
            {number, coarse.try_emplace(behind, coarse.size()).first->second, p.weight * q.weight});
      }
    }
  }
  return found;
}

/// A weighted sum of covariances: a weight for each run along x with each run along y.
class PairSum {
 public:
  /// The mean square of a difference, over its places on the grid.
  PairSum(Size size, Difference difference) {
    const auto [right, down, order] = difference;
    const std::vector<double> factors =
        order == 1 ? std::vector{-1.0, 1.0} : std::vector{1.0, -2.0, 1.0};
    const Size places{size.columns - order * right, size.rows - order * down};
    const auto number = [](Runs& runs, int count, int lag, int i, int j) {
      const Run run{i * lag, i * lag + count, (j - i) * lag};
      return runs.try_emplace(run, runs.size()).first->second;
    };
    weights_.resize(factors.size() * factors.size());  // One of the axes has a single run.
    for (int i = 0; i <= order; ++i) {
      for (int j = 0; j <= order; ++j) {
        weights_[number(xs_, places.columns, right, i, j) + number(ys_, places.rows, down, i, j)] +=
            factors[i] * factors[j] / static_cast<double>(places.pixels());
      }
    }
  }

  /// The same sum, for the part of the fine field that comes from one coarse field.
  PairSum behind(const Stencil& stencil) const {
    PairSum coarse;
    std::vector<std::pair<std::vector<Link>, std::vector<Link>>> products;
    for (const Term& one : stencil) {
      for (const Term& other : stencil) {
        products.emplace_back(links(xs_, one.x, other.x, coarse.xs_),
                              links(ys_, one.y, other.y, coarse.ys_));
      }
    }
    coarse.weights_.resize(coarse.xs_.size() * coarse.ys_.size());
    for (const auto& [along_x, along_y] : products) {
      for (const Link& x : along_x) {
        const double* from = &weights_[x.fine * ys_.size()];
        double* into = coarse.weights_.data() + x.coarse * coarse.ys_.size();
        for (const Link& y : along_y) into[y.coarse] += x.weight * y.weight * from[y.fine];
      }
    }
    return coarse;
  }

  /// Its value for independent points of unit variance.
  double of_noise() const {
    double sum = 0;
    for (const auto& [x, i] : xs_) {
      if (x.offset != 0) continue;
      for (const auto& [y, j] : ys_) {
        if (y.offset == 0)
          sum += weights_[i * ys_.size() + j] * (x.end - x.first) * (y.end - y.first);
      }
    }
    return sum;
  }

 private:
  PairSum() = default;

  Runs xs_;
  Runs ys_;
  std::vector<double> weights_;
};

}  // namespace

std::vector<Sensitivity> sensitivities(Subdivision subdivision, Size size, Difference difference,
                                       int cuts) {
  const Stencils stencils = stencils_of(subdivision);
  PairSum sum(size, difference);
  std::vector<Sensitivity> levels(cuts);
  for (auto& [edges, centres, corners] : levels) {
    edges = sum.behind(stencils.top_edges).of_noise() + sum.behind(stencils.left_edges).of_noise();
    centres = sum.behind(stencils.centres).of_noise();
    sum = sum.behind(stencils.heights);
    corners = sum.of_noise();
  }
  return levels;
}

}  // namespace ochre::terrain
