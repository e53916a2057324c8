#include "kernels/instruction_set.hpp"

#include <stdexcept>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/instruction_set.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ochre::HWY_NAMESPACE {
std::int64_t running_target() { return HWY_TARGET; }
int vector_bytes() { return HWY_MAX_BYTES; }
}  // namespace ochre::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ochre {
namespace {

HWY_EXPORT(running_target);
HWY_EXPORT(vector_bytes);

// Asked once: the question itself resets Highway's choice, and its answer follows that choice.
const std::vector<std::int64_t>& usable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

const std::vector<std::string>& instruction_sets() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    for (const std::int64_t target : usable_targets()) found.emplace_back(hwy::TargetName(target));
    return found;
  }();
  return names;
}

std::string active_instruction_set() {
  return hwy::TargetName(HWY_DYNAMIC_DISPATCH(running_target)());
}

int active_vector_bytes() { return HWY_DYNAMIC_DISPATCH(vector_bytes)(); }

void use_instruction_set(const std::string& name) {
  for (const std::int64_t target : usable_targets()) {
    if (name == hwy::TargetName(target)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
  }
  throw std::invalid_argument("this machine cannot run the instruction set " + name);
}

}  // namespace ochre
#endif
