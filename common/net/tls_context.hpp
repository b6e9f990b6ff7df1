// TLS 1.3 settings and, for a server, its key. Trust is by the key's fingerprint, not by a CA.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

struct ssl_ctx_st;
struct ssl_st;
struct x509_st;

namespace orbcade::net {

inline constexpr std::size_t max_pem_bytes = 1 << 20;

class TlsContext {
 public:
  static TlsContext for_client();
  // With a key that lasts as long as the context.
  static TlsContext for_passing_server();
  // From PEM files, which may be one and the same. Throws std::runtime_error.
  static TlsContext for_server(const std::filesystem::path& certificate,
                               const std::filesystem::path& key);
  // From one PEM file, made with a new key and a self-signed certificate if it is missing.
  static TlsContext for_server(const std::filesystem::path& own_file);

  ssl_ctx_st* native() const { return context_.get(); }
  bool is_server() const { return !fingerprint_.empty(); }
  const std::string& fingerprint() const { return fingerprint_; }

 private:
  TlsContext();

  std::shared_ptr<ssl_ctx_st> context_;
  std::string fingerprint_;
};

// What a login signs: it is unique to this connection, and both ends can work it out.
std::string login_binding(ssl_st* ssl);
// The SHA-256 of the certificate's public key, so a renewed certificate can keep its invite.
std::string fingerprint_of(const x509_st* certificate);

}  // namespace orbcade::net
