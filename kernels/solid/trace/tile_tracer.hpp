// Traces one square of a picture at a time.
//
// The local rule goes from front to back through a tree of regions, each a stretch of the bundle of
// rays through a square. Intervals drop the empty ones and shorten the tape for the others, down to
// blocks of 16 packets. There the slope is bounded for each packet, over stretches about as long as
// it is wide. Whatever lies behind the hits is never looked at.
#pragma once

#include <deque>

#include "kernels/solid/trace/marcher.hpp"
#include "kernels/solid/trace/trace.hpp"

namespace ochre::solid {

inline constexpr int block_side = 4 * packet_side;
inline constexpr int tile_side = 4 * block_side;

/// What all tiles share.
struct TraceJob {
  field::Tape tape;
  Region window;
  View view;
  field::Interval<double> stretch;  ///< The values of t at which a ray can be in the window.
  TraceOptions options;
  double least_step;
  double gradient_bound;  ///< For the naive and the global rule.
};

/// `Real` is float or double. One thread may use it at a time.
template <class Real>
class TileTracer {
 public:
  TileTracer(const TraceJob& job, Tracing& out);

  /// Fills the pictures from this corner on.
  void trace(int row, int column);

  std::size_t cut = 0;
  std::size_t regions = 0;

 private:
  struct Block {
    Bundles<Real> bundles;      ///< One for each packet.
    field::Row<Real> horizons;  ///< No ray of the packet is live beyond this.
    std::array<Packet<Real>, most_packets> packets;
  };
  struct Level {
    field::Bounds<Real> bounds;
    std::vector<field::Node> shorter;
  };

  unsigned bound(field::Bounds<Real>& bounds, field::Tape tape, const Bundles<Real>& bundles,
                 const field::Row<Real>& from, const field::Row<Real>& to,
                 const field::Row<Real>& horizons);
  Level& level(std::size_t depth);
  Real pixel_at(Real t) const { return static_cast<Real>(job_.view.pixel_at(t)); }

  void descend_along(Real from, Real to, field::Tape tape, std::size_t depth);
  void descend_across(Real from, Real to, field::Tape tape, std::size_t depth);
  void cross_block(int index, Real from, Real to, field::Tape tape);
  void cross_whole(int index);

  Block& opened(int index);
  void finish_hits(std::span<Packet<Real>* const> packets, field::Tape tape);
  void shade(std::span<Packet<Real>* const> packets, field::Tape tape);
  void store(int index);

  const TraceJob& job_;
  Tracing& out_;
  Lens<Real> lens_;
  Marcher<Real> marcher_;
  field::Bounds<Real> bounds_;
  field::Slopes<Real> slopes_;
  field::Derivatives<double> derivatives_;
  std::deque<Level> levels_;

  Square tile_{};
  Bundles<Real> whole_;        ///< The tile's, in every lane.
  Bundles<Real> bundles_;      ///< One for each block.
  field::Row<Real> horizons_;  ///< Likewise.
  unsigned open_ = 0;          ///< A bit for each block whose rays have been made.
  std::vector<Block> blocks_ = std::vector<Block>(field::lanes);
};

}  // namespace ochre::solid
