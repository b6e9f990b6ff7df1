// Room on the stack for a protobuf message that is built or parsed and then dropped, so that
// its parts cost no allocation. A message that outgrows the room moves on to the heap.
#pragma once

#include <google/protobuf/arena.h>

#include <array>
#include <cstddef>

namespace orbcade {

template <class Message>
class Scratch {
 public:
  Message& operator*() { return *message_; }
  Message* operator->() { return message_; }

 private:
  alignas(std::max_align_t) std::array<char, 8192> room_;
  google::protobuf::Arena arena_{room_.data(), room_.size()};
  Message* message_ = google::protobuf::Arena::CreateMessage<Message>(&arena_);
};

}  // namespace orbcade
