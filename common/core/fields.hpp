// A state lists its fields once; hashing and inspection both walk that list.
//
//   struct Launcher {
//     int angle = 0;
//     FixedList<Colour, 4> queue;
//     void fields(auto& visit) const {
//       visit("angle", angle);
//       visit("queue", queue);
//     }
//   };
//
// A field is an integer, bool, enum, double, optional, range, or a struct with its own fields().
// For inspection only, a struct may offer `shown()`, which returns something easier to read (a
// board as rows of text), and an enum may have a `name(value)` beside it.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "common/core/random.hpp"

namespace orbcade {

// Stored in replays, so its arithmetic never changes.
class Hasher {
 public:
  template <class T>
  constexpr void add(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      mix(std::bit_cast<std::uint64_t>(double{value}));
    } else if constexpr (std::is_same_v<T, char>) {
      mix(static_cast<unsigned char>(value));  // char is signed on some processors only
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      mix(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else if constexpr (requires { value.has_value(); }) {
      add(value.has_value());
      if (value) {
        add(*value);
      }
    } else {
      add(std::size(value));
      for (const auto& item : value) {
        add(item);
      }
    }
  }
  constexpr void operator()(std::string_view /*name*/, const auto& value) { add(value); }
  constexpr std::uint64_t result() const { return scramble(state_); }

 private:
  constexpr void mix(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
    state_ ^= state_ >> 29;
  }

  std::uint64_t state_ = 0x6f72626361646531;
};

constexpr std::uint64_t hash_of(const auto&... values) {
  Hasher hasher;
  (hasher.add(values), ...);
  return hasher.result();
}

// Receives a state as a tree, in the order of its fields.
class FieldSink {
 public:
  virtual ~FieldSink() = default;

  virtual void key(std::string_view name) = 0;
  virtual void open_object() = 0;
  virtual void open_list() = 0;
  virtual void close() = 0;
  virtual void nothing() = 0;
  virtual void boolean(bool value) = 0;
  virtual void integer(std::int64_t value) = 0;
  virtual void real(double value) = 0;
  virtual void text(std::string_view value) = 0;
};

template <class T>
void inspect(const T& value, FieldSink& sink) {
  if constexpr (std::is_same_v<T, bool>) {
    sink.boolean(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    sink.real(value);
  } else if constexpr (std::is_enum_v<T> && requires { name(value); }) {
    sink.text(name(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    sink.integer(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    sink.text(value);
  } else if constexpr (requires { value.shown(); }) {
    inspect(value.shown(), sink);
  } else if constexpr (requires(Hasher & hasher) { value.fields(hasher); }) {
    auto visit = [&sink](std::string_view field_name, const auto& field) {
      sink.key(field_name);
      inspect(field, sink);
    };
    sink.open_object();
    value.fields(visit);
    sink.close();
  } else if constexpr (requires { value.has_value(); }) {
    if (value) {
      inspect(*value, sink);
    } else {
      sink.nothing();
    }
  } else {
    sink.open_list();
    for (const auto& item : value) {
      inspect(item, sink);
    }
    sink.close();
  }
}

}  // namespace orbcade
