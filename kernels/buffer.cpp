#include "kernels/buffer.hpp"

#include <new>

#include <sys/mman.h>

namespace ochre {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
// A first-level TLB spans about this much in ordinary pages.
constexpr std::size_t worth_a_huge_page = std::size_t{384} << 10;

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (bytes < worth_a_huge_page) return ::operator new(bytes);
  const std::size_t whole_pages = (bytes + huge_page - 1) / huge_page * huge_page;
  void* memory = ::operator new (whole_pages, std::align_val_t{huge_page});
  madvise(memory, whole_pages, MADV_HUGEPAGE);  // Only a hint: refusal costs speed alone.
  return memory;
}

void free_pages(void* memory, std::size_t bytes) noexcept {
  if (bytes < worth_a_huge_page) {
    ::operator delete(memory);
  } else {
    ::operator delete (memory, std::align_val_t{huge_page});
  }
}

}  // namespace ochre
