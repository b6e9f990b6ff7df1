// cpp-httplib's server, less its habit of holding whatever it is sent: the library sets no limit
// on a line, on the number of headers, on a chunked body, or on the connections that wait.
#pragma once

#include <httplib.h>

#include "common/core/clock.hpp"

namespace orbcade::server {

// One request a connection, and no body.
class BoundedHttp final : public httplib::Server {
 public:
  using ReadClock = std::function<Instant()>;

  explicit BoundedHttp(ReadClock now = Clock::now);

 private:
  bool process_and_close_socket(socket_t socket) override;
  // The library's releases differ in what they ask for here.
  template <class Self>
  static bool answer(Self& self, httplib::Stream& stream);

  ReadClock now_;
};

}  // namespace orbcade::server
