// Between plain structs and the messages of match.proto. Reading throws BadInput.
#pragma once

#include "common/replay/replay.hpp"
#include "orbcade/v1/match.pb.h"

namespace orbcade {

// Left alone, the library writes a line on stderr for each string that is not UTF-8, so that any
// stranger could fill a host's log. Each program calls this first.
void silence_protobuf();

void to_message(const Setup& setup, v1::Setup& message);
void to_message(const TimedInput& timed, v1::Input& message);
void to_message(const Player& player, v1::Player& message);
void to_message(const Result& result, v1::Result& message);

// The setup still needs complete_setup().
Setup from_message(const v1::Setup& message);
TimedInput from_message(const v1::Input& message);
Player from_message(const v1::Player& message);
Result from_message(const v1::Result& message);
// Of a result that may lack its figures.
Outcome outcome_of(const v1::Result& message);
Reason from_message(v1::Reason reason);

// How many of an input's values are left once the zeros at the end are dropped.
std::size_t significant_values(const Input& input);

}  // namespace orbcade
