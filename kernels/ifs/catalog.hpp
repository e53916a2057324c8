// Well-known systems, by name.
#pragma once

#include <string>
#include <vector>

#include "kernels/ifs/system.hpp"

namespace ochre::ifs {

struct NamedSystem {
  std::string name;
  System system;
};

const std::vector<NamedSystem>& catalog();

/// Throws std::invalid_argument for a name that is not in the catalog.
const System& built_in(const std::string& name);

}  // namespace ochre::ifs
