// A study's config, with every key and every single value checked against its experiment.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "harness/config/document.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/store/header.hpp"

namespace ochre {

/// The keys at the top of a config.
inline const std::vector<std::string> study_keys{"experiment", "question", "metric", "seed",
                                                 "replicates", "keep",     "picture"};

/// A value that a parameter takes somewhere in the study.
struct Choice {
  Value value;
  Origin origin;
  Value content{};  ///< If the value names something in a file, that thing.
};

/// An index into a parameter's choices. Choice 0 is the missing value.
using ChoiceId = std::uint32_t;

/// Parameters that change together. A plain axis has one track, a zip several, and a list of cases
/// has a track for each key, with choice 0 where a case leaves it alone.
struct Axis {
  struct Track {
    std::size_t parameter;
    std::vector<ChoiceId> choices;
  };

  std::size_t length;
  std::vector<Track> tracks;
};

struct Config {
  const Experiment* experiment = nullptr;
  Origin origin;
  std::string question;
  std::string metric;  ///< What comparisons and reports lead with, if not the first output.
  std::int64_t seed = 1;
  std::int64_t replicates = 1;
  std::vector<bool> stored;  ///< By array output.

  /// The experiment's, then the config's constants in the order of their names.
  std::vector<ParameterInfo> parameters;
  std::vector<std::vector<Choice>> choices;  ///< By parameter.
  std::vector<ChoiceId> fixed;               ///< By parameter: what [params] sets, or 0.
  std::vector<Axis> axes;                    ///< The first changes slowest.
  NamedFiles inputs;
  std::string sweep_toml;    ///< The lines of [sweep].
  std::string picture_toml;  ///< The lines of [picture].
};

/// Whether one takes the place of the other, or both that of a third.
bool are_alternatives(const ParameterInfo& p, const ParameterInfo& q);

/// Gives the contents of a file that a config names at some place. Throws InputError.
using FileSource = std::function<std::string(const std::string& path, const Origin& named_at,
                                             std::size_t most_bytes)>;

/// Each assignment is a KEY=VALUE that replaces the document's value, and any sweep of that key
/// or of an alternative to it. Throws InputError.
Config read_config(Node document, const std::vector<std::string>& assignments,
                   const Experiments& experiments, const FileSource& files = {});

}  // namespace ochre
