// Storage for large arrays, whose speed depends on how their pages are had.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace ochre {

enum class Access : std::uint8_t {
  /// Bound by TLB misses, so it asks for huge pages.
  scattered,
  /// Bound by page faults, so it takes the memory that an earlier such array left. New memory comes
  /// in ordinary pages: a virtual machine can take seven times as long to find huge ones.
  in_order,
};

/// A larger array is too dear to keep idle, and would use up the ordinary pages that are at hand.
inline constexpr std::size_t largest_spare = std::size_t{160} << 20;

void* allocate_pages(std::size_t bytes, Access access);
void free_pages(void* memory, std::size_t bytes, Access access) noexcept;

/// The most that arrays filled in order take, with the freed ones that wait for reuse, if `bytes`
/// of them are in use at once.
double with_spares(double bytes);

template <class T>
struct PageAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  PageAllocator(Access pattern = Access::scattered) : access(pattern) {}
  template <class U>
  explicit PageAllocator(const PageAllocator<U>& other) : access(other.access) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_pages(count * sizeof(T), access));
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    free_pages(memory, count * sizeof(T), access);
  }
  /// Leaves plain values unset, so that the threads that fill an array also share its page faults.
  template <class U>
  void construct(U* place) {
    if constexpr (!std::is_trivially_copyable_v<U>) std::construct_at(place);
  }
  bool operator==(const PageAllocator&) const = default;

  Access access;
};

/// Unlike a plain vector's, new elements are unset unless they are given a value.
template <class T>
using Buffer = std::vector<T, PageAllocator<T>>;

/// Working space that is filled in order.
template <class T>
Buffer<T> scratch(std::size_t count) {
  return Buffer<T>(count, PageAllocator<T>(Access::in_order));
}

}  // namespace ochre
