// A list with a fixed capacity and no allocation, so that a state holding one stays a plain value.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>

namespace orbcade {

template <class T, std::size_t Capacity>
class FixedList {
 public:
  constexpr FixedList() = default;
  constexpr FixedList(std::initializer_list<T> items) {
    for (const T& item : items) {
      push_back(item);
    }
  }

  static constexpr std::size_t capacity() { return Capacity; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool full() const { return size_ == Capacity; }

  constexpr T* begin() { return items_.data(); }
  constexpr T* end() { return items_.data() + size_; }
  constexpr const T* begin() const { return items_.data(); }
  constexpr const T* end() const { return items_.data() + size_; }
  constexpr T& operator[](std::size_t position) { return items_[position]; }
  constexpr const T& operator[](std::size_t position) const { return items_[position]; }
  constexpr T& front() { return items_[0]; }
  constexpr const T& front() const { return items_[0]; }
  constexpr T& back() { return items_[size_ - 1]; }
  constexpr const T& back() const { return items_[size_ - 1]; }

  constexpr void push_back(const T& item) {
    if (full()) {
      throw std::length_error("a fixed list is full");
    }
    items_[size_++] = item;
  }
  constexpr void pop_back() { --size_; }
  constexpr void clear() { size_ = 0; }

  // Both keep the order of the rest.
  constexpr void erase(std::size_t position) {
    std::move(begin() + position + 1, end(), begin() + position);
    --size_;
  }
  constexpr void erase_if(auto unwanted) {
    size_ = static_cast<std::uint32_t>(std::remove_if(begin(), end(), unwanted) - begin());
  }

  friend constexpr bool operator==(const FixedList& left, const FixedList& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end());
  }

 private:
  std::array<T, Capacity> items_{};
  std::uint32_t size_ = 0;
};

}  // namespace orbcade
