#include "harness/run/provenance.hpp"

#include <ctime>
#include <fstream>

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include "harness/run/build_info.hpp"
#include "kernels/gpu/device.hpp"
#include "kernels/instruction_set.hpp"

namespace ochre {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

std::string time_now() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

Header provenance(const Plan& plan, int threads) {
  return {{{"experiment", plan.experiment().about.name},
           {"experiment_version", plan.experiment().about.version},
           {"question", plan.config().question},
           {"metric", plan.config().metric},
           {"config", plan.resolved_config()},
           {"ochre_version", build_info::version},
           {"commit", build_info::commit},
           {"dirty", build_info::dirty ? 1 : 0},
           {"build", build_info::id},
           {"compiler", build_info::compiler},
           {"flags", build_info::flags},
           {"libraries", build_info::libraries},
           {"cpu", cpu_name()},
           {"device", gpu::active_device() == nullptr ? "cpu" : gpu::active_device()->name()},
           {"instruction_set", active_instruction_set()},
           {"threads", threads},
           {"created", time_now()}},
          plan.config().inputs};
}

}  // namespace ochre
