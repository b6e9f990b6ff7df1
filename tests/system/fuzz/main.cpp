// Hands the target ORBCADE_FUZZ_TARGET to libFuzzer. `--seeds DIR` writes its seeds instead.
#include <algorithm>
#include <cstdio>
#include <fstream>

#include "tests/system/fuzz/mutation.hpp"
#include "tests/system/fuzz/target.hpp"

namespace {

using namespace orbcade::fuzz;

const Target& target() {
  return ORBCADE_FUZZ_TARGET;
}

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

std::size_t give_back(std::string_view input, std::uint8_t* data, std::size_t room) {
  return std::copy_n(input.begin(), std::min(input.size(), room), data) - data;
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  if (*count == 3 && std::string_view((*arguments)[1]) == "--seeds") {
    int written = 0;
    for (const std::string& seed : target().seeds()) {
      std::ofstream(std::string((*arguments)[2]) + "/seed-" + std::to_string(written++)) << seed;
    }
    std::printf("%zu\n", target().max_bytes);
    std::exit(0);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target().run(text_of(data, size));
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
  if (target().shape == Shape::bytes) {
    return LLVMFuzzerMutate(data, size, room);
  }
  std::string input(text_of(data, size));
  orbcade::Random random(seed);
  change_field(input, random, [](std::string& leaf) {
    const std::size_t was = leaf.size();
    leaf.resize(was + 64);
    leaf.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(leaf.data()), was, leaf.size()));
  });
  return input.size() > room ? size : give_back(input, data, room);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* one, std::size_t one_size,
                                      const std::uint8_t* other, std::size_t other_size,
                                      std::uint8_t* data, std::size_t room, unsigned seed) {
  orbcade::Random random(seed);
  const std::string_view first = text_of(one, one_size);
  const std::string_view second = text_of(other, other_size);
  if (target().shape == Shape::protobuf) {
    return give_back(splice_fields(first, second, random), data, room);
  }
  std::string input(first.substr(0, random.below(static_cast<int>(one_size))));
  input += second.substr(random.below(static_cast<int>(other_size)));
  return give_back(input, data, room);
}
}
