// libFuzzer's target for the two readers of formulas. Whatever they accept must render, and pruning
// must not change its mask.

#include <cstdlib>

#include "harness/formula/compile.hpp"
#include "harness/formula/fidget.hpp"
#include "kernels/field/render.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace ochre;
  const formula::Source source{{reinterpret_cast<const char*>(bytes), size}};
  const std::vector<Constant> constants{{"k", 2.0}, {"shape", "circle(k)"}};
  for (const bool is_fidget : {false, true}) {
    try {
      const field::Formula read =
          is_fidget ? formula::read_fidget(source) : formula::compile(source, constants);
      const Grid grid{{33, 3}, {-1, 1, -1, 1}};
      if (field::render(read, grid, {field::Goal::sign}).mask !=
          field::render(read, grid, {.prunes = false}).mask)
        std::abort();
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}
