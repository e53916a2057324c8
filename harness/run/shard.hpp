// One machine's share of a study: of N shards, number I has trials I, I + N, I + 2N, ...
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/store/file.hpp"
#include "harness/store/header.hpp"

namespace ochre {

struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  std::vector<std::size_t> trials_of(std::size_t total) const;
  /// "I/N"
  std::string text() const;
  /// "out.h5" becomes "out.shard-I-of-N.h5".
  Path file_for(Path whole) const;

  bool operator==(const Shard&) const = default;
};

/// Reads "I/N". Throws InputError.
Shard parse_shard(const std::string& text);

/// Empty for a file that holds a whole study.
std::optional<Shard> shard_of(const Header& header);

/// Looks up an environment variable; null if it is not set.
using Environment = std::function<const char*(const char*)>;

/// The shard for this task of a Slurm job array, this rank of srun or mpirun, or both together.
/// Throws InputError under none of them.
Shard launcher_shard(const Environment& environment);

}  // namespace ochre
