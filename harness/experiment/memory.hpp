// How much memory this process may take.
#pragma once

namespace ochre {

/// The least of physical memory, the control group's limit and the process's limit.
double usable_memory();

}  // namespace ochre
