// The counts and dice that random numbers and their baselines are timed on.
#pragma once

#include "benchmarks/family.hpp"

namespace ochre::benchmarks {

inline const Group number_group{"random", {"count"}};
inline const Cases number_cases{{1024}, {1 << 20}};

/// `make_die` takes probabilities, and returns a function from a roll's number to its face.
template <class MakeDie>
void add_die(const std::string& name, MakeDie make_die) {
  const Group group{"random", {"faces"}};
  group.add(name, {{4}, {200}}, [=](benchmark::State& state) {
    constexpr int rolls = 1 << 16;
    const auto faces = static_cast<double>(state.range(0));
    std::vector<double> probabilities(state.range(0));
    for (std::size_t i = 0; i < probabilities.size(); ++i)
      probabilities[i] = 2 * static_cast<double>(i + 1) / (faces * (faces + 1));
    auto die = make_die(probabilities);
    repeat(state, rolls, [&] {
      std::size_t sum = 0;
      for (int roll = 0; roll < rolls; ++roll) sum += die(roll);
      return sum;
    });
  });
}

}  // namespace ochre::benchmarks
