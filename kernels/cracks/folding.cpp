#include "kernels/cracks/folding.hpp"

#include <cmath>

#include "kernels/cracks/resampling.hpp"
#include "kernels/parallel.hpp"

namespace ochre::cracks {
namespace {

/// The levels along an edge are followed by this many straight pieces.
constexpr int level_pieces = 16;
/// A level is the mean of at most this many samples across the overlap.
constexpr int level_samples = 16;

double eased(double share) { return share * share * (3 - 2 * share); }

/// Folds along one axis. A sample is named by its line, and its place along that.
class Fold {
 public:
  /// `ends` says whether the last line is next to the first.
  template <class At>
  Fold(int lines, int period, int overlap, Edges ends, const At& at) : bends_(period) {
    const auto levels_from = [&](int start) {
      const int samples = std::min(overlap, level_samples);
      Surface means({lines, 1});
      for (int k = 0; k < samples; ++k) {
        const int place = start + (2 * k + 1) * overlap / (2 * samples);
        for (int line = 0; line < lines; ++line)
          means(0, line) += at(line, place) / static_cast<float>(samples);
      }
      return resampled(resampled(means, {std::min(lines, level_pieces), 1}, ends), means.size,
                       ends);
    };
    const Surface near = levels_from(0);
    const Surface far = levels_from(period);
    for (int line = 0; line < lines; ++line) {
      levels_.push_back((near(0, line) + far(0, line)) / 2);
      gaps_.push_back(far(0, line) - near(0, line));
    }
    // A straight ramp would leave nothing of a plane but its rounding errors.
    for (int place = 0; place < period; ++place) {
      const double turns = (place + 0.5 - overlap / 2.0) / period;
      bends_[place] =
          static_cast<float>(std::floor(turns) + eased(turns - std::floor(turns)) - 0.5);
    }
    // The squares sum to 1, which keeps the roughness of independent parts.
    for (int place = 0; place < overlap; ++place) {
      const double share = eased((place + 0.5) / overlap);
      const double norm = std::sqrt(share * share + (1 - share) * (1 - share));
      own_.push_back(static_cast<float>(share / norm));
      excess_.push_back(static_cast<float>((1 - share) / norm));
    }
  }

  /// The result beyond the overlap.
  float bent(int line, int place, float height) const {
    return height - gaps_[line] * bends_[place];
  }

  /// The result within it, where `beyond` is the height one period on.
  float faded(int line, int place, float height, float beyond) const {
    const float level = levels_[line];
    return level + own_[place] * (bent(line, place, height) - level) +
           excess_[place] * (bent(line, place, beyond) - gaps_[line] - level);
  }

 private:
  std::vector<float> bends_;
  std::vector<float> own_;
  std::vector<float> excess_;
  std::vector<float> levels_;
  std::vector<float> gaps_;
};

}  // namespace

Size with_overlap(Size size) {
  return {size.columns + (size.columns + 7) / 8, size.rows + (size.rows + 7) / 8};
}

Surface folded(const Surface& field, Size size) {
  const int columns = field.size.columns;
  const Size overlap{columns - size.columns, field.size.rows - size.rows};
  const Fold down(columns, size.rows, overlap.rows, Edges::hold,
                  [&](int column, int row) { return field(row, column); });
  const auto folded_down = [&](int row, int column) {
    return row < overlap.rows
               ? down.faded(column, row, field(row, column), field(size.rows + row, column))
               : down.bent(column, row, field(row, column));
  };
  const Fold across(size.rows, size.columns, overlap.columns, Edges::wrap, folded_down);

  Surface tile = Surface::unset(size);
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    std::vector<float> line(columns);
    for (int row = first; row < end; ++row) {
      float* const out = &tile(row, 0);
      for (int i = 0; i < columns; ++i) line[i] = folded_down(row, i);
      for (int i = 0; i < overlap.columns; ++i)
        out[i] = across.faded(row, i, line[i], line[size.columns + i]);
      for (int i = overlap.columns; i < size.columns; ++i) out[i] = across.bent(row, i, line[i]);
    }
  });
  return tile;
}

}  // namespace ochre::cracks
