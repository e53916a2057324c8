// Storage for large arrays. Scattered access to a big grid is bound by TLB misses, and first use by
// page faults, so large buffers ask for huge pages.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace ochre {

void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class U>
  explicit PageAllocator(const PageAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_pages(memory, count * sizeof(T)); }
  /// Leaves plain values unset, so that the threads that fill an array also share its page faults.
  template <class U>
  void construct(U* place) {
    if constexpr (!std::is_trivially_copyable_v<U>) std::construct_at(place);
  }
  bool operator==(const PageAllocator&) const = default;
};

/// Unlike a plain vector's, new elements are unset unless they are given a value.
template <class T>
using Buffer = std::vector<T, PageAllocator<T>>;

}  // namespace ochre
