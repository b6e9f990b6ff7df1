#include "common/protocol/crypto.hpp"

#include <openssl/err.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <stdexcept>

namespace orbcade::protocol {

std::string secure_random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require_openssl(RAND_bytes(writable_bytes(bytes), static_cast<int>(count)) == 1,
                  "draw random bytes");
  return bytes;
}

std::string sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(unsigned_bytes(bytes), bytes.size(), writable_bytes(digest));
  return digest;
}

std::string take_openssl_error() {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return reason != nullptr ? reason : "no reason was given";
}

void require_openssl(bool succeeded, std::string_view action) {
  if (!succeeded) {
    throw std::runtime_error("cannot " + std::string(action) + ": " + take_openssl_error());
  }
}

}  // namespace orbcade::protocol
