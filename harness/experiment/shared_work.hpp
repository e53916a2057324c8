// Lets trials share something costly, such as a reference. The first to ask computes it, any that
// ask meanwhile help, and the most recently used results stay in memory.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace ochre {

/// Older results are dropped to keep each SharedWork within this.
inline constexpr std::size_t most_shared_bytes = std::size_t{128} << 20;

/// The bytes of everything that a result depends on. Parts must have no padding.
class WorkKey {
 public:
  template <class... Parts>
  explicit WorkKey(const Parts&... parts) {
    (add(parts), ...);
  }
  const std::string& bytes() const { return bytes_; }

 private:
  template <class T>
  void add(const T& part) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes_.append(reinterpret_cast<const char*>(&part), sizeof(T));
  }
  void add(const WorkKey& other) { bytes_ += other.bytes_; }
  template <class T>
  void add(const std::vector<T>& parts) {
    add(parts.size());
    for (const T& part : parts) add(part);
  }

  std::string bytes_;
};

class UntypedSharedWork {
 public:
  UntypedSharedWork();
  ~UntypedSharedWork();

  std::shared_ptr<const void> get(
      const WorkKey& key, std::size_t bytes,
      const std::function<std::shared_ptr<const void>()>& compute) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

template <class T>
class SharedWork {
 public:
  /// `bytes` is about what the result takes. If `compute` throws, so does every call with this key.
  template <class Compute>
  std::shared_ptr<const T> get(const WorkKey& key, std::size_t bytes,
                               const Compute& compute) const {
    return std::static_pointer_cast<const T>(
        results_.get(key, bytes, [&] { return std::make_shared<const T>(compute()); }));
  }

 private:
  UntypedSharedWork results_;
};

}  // namespace ochre
