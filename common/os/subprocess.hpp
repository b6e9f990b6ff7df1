// Another program to feed with bytes, and whether there is a terminal.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace orbcade {

// A program that reads our bytes. It shares our stderr.
class Subprocess {
 public:
  // The first word is looked for on the PATH. No shell is involved.
  explicit Subprocess(std::vector<std::string> words);
  ~Subprocess();
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  bool started() const { return process_ > 0; }
  // False if the program has stopped reading.
  bool feed(std::span<const std::uint8_t> bytes) const;
  // Ends its input and waits for it. True if it succeeded.
  bool finish();

 private:
  int process_ = 0;
  int socket_ = -1;
};

bool stderr_is_terminal();

}  // namespace orbcade
