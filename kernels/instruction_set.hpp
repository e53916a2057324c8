// Which of the compiled instruction sets the SIMD kernels run on.
#pragma once

#include <string>
#include <vector>

namespace ochre {

/// Highway's names for the instruction sets that are compiled in and that this CPU has, best first.
const std::vector<std::string>& instruction_sets();

/// The one that kernels run on now, as reported by code dispatched in the same way.
std::string active_instruction_set();

/// The size of its vectors.
int active_vector_bytes();

/// Makes kernels run on one of `instruction_sets()`. Not safe while a kernel is running.
void use_instruction_set(const std::string& name);

}  // namespace ochre
