// The attractor as a tree of pieces, in pixel coordinates.
//
// The attractor is the union of its images f_w(A) under compositions w of the maps, and its measure
// is the sum of theirs, each weighted by the probability of w. Every reference walks this tree.
#pragma once

#include <optional>
#include <vector>

#include "kernels/ifs/dynamics.hpp"
#include "kernels/ifs/hull.hpp"
#include "kernels/ifs/pixel_system.hpp"

namespace ochre::ifs {

/// A composition, as the picture sees it: (x, y, z) goes to word(x, y) + z depth.
struct Piece {
  Affine word = identity;
  Point depth{0, 0};
  std::uint32_t state = 0;  ///< Of the chain, for its innermost map.

  Point operator()(const Vector& p) const {
    const auto [x, y] = word({p[0], p[1]});
    return {x + depth.x * p[2], y + depth.y * p[2]};
  }
};

/// `dynamics` must outlive it.
class Pieces {
 public:
  /// Bounds have a slack of `accuracy` times a piece's size. Only proofs need it small.
  Pieces(const Dynamics& dynamics, const Grid& grid, double accuracy = 1e-2);

  const Dynamics& dynamics() const { return dynamics_; }
  const PixelSystem& system() const { return system_; }

  /// Calls `visit(part, map, probability)` for each of a piece's parts.
  template <class Visit>
  void split(const Piece& piece, const Visit& visit) const {
    const Chain& chain = dynamics_.chain();
    const std::vector<double>& probabilities = chain.previous(piece.state).probabilities();
    for (std::size_t map = 0; map < probabilities.size(); ++map) {
      if (probabilities[map] == 0) continue;
      Piece part{compose(piece.word, system_.maps[map]), {0, 0}, chain.state_of(map)};
      if (dynamics_.is_solid()) add_depth(part, piece, system_.spatial[map]);
      visit(part, map, probabilities[map]);
    }
  }

  /// The rest of this block needs a bounded attractor.
  bool is_bounded() const { return is_bounded_; }
  /// A box around a piece: quick, but with slack.
  Window rough_box(const Piece& piece) const {
    const Affine& w = piece.word;
    const Point centre = piece(middle_);
    const double across =
        std::abs(w.a) * half_[0] + std::abs(w.b) * half_[1] + std::abs(piece.depth.x) * half_[2];
    const double up =
        std::abs(w.c) * half_[0] + std::abs(w.d) * half_[1] + std::abs(piece.depth.y) * half_[2];
    return {centre.x - across, centre.x + across, centre.y - up, centre.y + up};
  }
  /// The tightest box that is known.
  Window box(const Piece& piece) const { return hull_ ? hull_->box(piece.word) : rough_box(piece); }
  /// Whether a slanted side of the piece is known to have all of `block` beyond it.
  bool side_excludes(const Piece& piece, const Window& block) const {
    return hull_ && hull_->side_excludes(piece.word, block);
  }

  /// For each state, a point that is nowhere special, such as on the edge of a cell. A piece of
  /// that state takes it to a point of the attractor. It depends on no probability.
  std::vector<Vector> typical_points() const;

  /// For each state, a sample of the measure, with a point in each of `count` equally likely
  /// strata. Strata are runs of addresses in dictionary order, so each is a small part of the
  /// attractor.
  std::vector<std::vector<Vector>> samples(std::size_t count, Stream random) const;

 private:
  static void add_depth(Piece& part, const Piece& whole, const Spatial& map);

  const Dynamics& dynamics_;
  PixelSystem system_;
  std::optional<Hull> hull_;
  bool is_bounded_ = false;
  Vector middle_{};
  Vector half_{};
};

}  // namespace ochre::ifs
