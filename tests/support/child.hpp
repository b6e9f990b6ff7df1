// A real program started by a test, whose output the test waits on.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace orbcade::testing {

using Words = std::vector<std::string>;

class Child {
 public:
  // `variables` are NAME=VALUE. Its stdout and stderr are read as one.
  explicit Child(const Words& command, const Words& variables = {});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // The next line that holds `text`, after the one that the last wait returned. Every wait throws,
  // quoting the output, if the program ends first or the time runs out.
  std::string wait_for(std::string_view text);
  // The same, for the next line that `wanted` accepts.
  std::string wait_until(std::string_view what,
                         const std::function<bool(const std::string&)>& wanted);
  // Waits until the latest line that holds `kind` also holds `text`. It passes over nothing.
  std::string wait_for_latest(std::string_view kind, std::string_view text);
  // Empty if there is none.
  std::string latest(std::string_view text);
  std::string output();

  // The exit status, or 128 plus the signal.
  int finish();
  void signal(int number) const;
  int id() const { return process_; }

 private:
  void read(int descriptor);
  std::string wait(std::string_view what, const std::function<std::optional<std::string>()>& find);
  std::string find_latest(std::string_view text) const;

  std::string name_;
  int process_ = 0;
  std::optional<int> status_;
  std::mutex mutex_;
  std::condition_variable news_;
  Words lines_;
  std::size_t next_ = 0;
  bool ended_ = false;
  std::thread reader_;
};

// The value in "... NAME=VALUE ...". Throws if the line has none.
std::string field_of(const std::string& line, std::string_view name);

}  // namespace orbcade::testing
