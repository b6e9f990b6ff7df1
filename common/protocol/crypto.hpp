// The little that is needed from OpenSSL's libcrypto, with ownership made plain.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace orbcade::protocol {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* writable_bytes(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

std::string secure_random_bytes(std::size_t count);
std::string sha256(std::string_view bytes);

// The reason for OpenSSL's last failure on this thread, which it then forgets.
std::string take_openssl_error();
// Throws std::runtime_error, "cannot ACTION: REASON", unless it succeeded.
void require_openssl(bool succeeded, std::string_view action);

}  // namespace orbcade::protocol
