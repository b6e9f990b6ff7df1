#include "common/net/tls_context.hpp"

#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/protocol/crypto.hpp"

namespace orbcade::net {
namespace {

struct SelfSigned {
  protocol::Owned<EVP_PKEY, EVP_PKEY_free> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")};
  protocol::Owned<X509, X509_free> certificate{X509_new()};

  SelfSigned() {
    constexpr int lifetime_days = 100 * 365;
    protocol::require_openssl(key && certificate, "make a key");
    X509* made = certificate.get();
    X509_set_version(made, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
    X509_time_adj_ex(X509_getm_notBefore(made), -1, 0, nullptr);
    X509_time_adj_ex(X509_getm_notAfter(made), lifetime_days, 0, nullptr);
    X509_NAME* name = X509_get_subject_name(made);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, protocol::unsigned_bytes("Orbcade"), -1,
                               -1, 0);
    X509_set_issuer_name(made, name);
    X509_set_pubkey(made, key.get());
    protocol::require_openssl(X509_sign(made, key.get(), EVP_sha256()) > 0, "sign a certificate");
  }

  std::string pem() const {
    const protocol::Owned<BIO, BIO_free> memory(BIO_new(BIO_s_mem()));
    protocol::require_openssl(PEM_write_bio_PrivateKey(memory.get(), key.get(), nullptr, nullptr, 0,
                                                       nullptr, nullptr) == 1 &&
                                  PEM_write_bio_X509(memory.get(), certificate.get()) == 1,
                              "write a certificate");
    std::string text(BIO_ctrl_pending(memory.get()), '\0');
    BIO_read(memory.get(), text.data(), static_cast<int>(text.size()));
    return text;
  }
};

}  // namespace

TlsContext::TlsContext() : context_(SSL_CTX_new(TLS_method()), SSL_CTX_free) {
  protocol::require_openssl(context_ != nullptr, "set up TLS");
  SSL_CTX_set_min_proto_version(native(), TLS1_3_VERSION);
  SSL_CTX_set_num_tickets(native(), 0);
  SSL_CTX_set_read_ahead(native(), 1);
  // An idle connection then holds no buffers, which are most of its memory.
  SSL_CTX_set_mode(native(), SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                                 SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  // Frames carry their own lengths, so a cut is noticed without TLS's closing message.
  SSL_CTX_set_options(native(), SSL_OP_IGNORE_UNEXPECTED_EOF);
}

TlsContext TlsContext::for_client() {
  return {};
}

TlsContext TlsContext::for_passing_server() {
  const SelfSigned made;
  TlsContext context;
  protocol::require_openssl(
      SSL_CTX_use_certificate(context.native(), made.certificate.get()) == 1 &&
          SSL_CTX_use_PrivateKey(context.native(), made.key.get()) == 1,
      "use a new certificate");
  context.fingerprint_ = fingerprint_of(made.certificate.get());
  return context;
}

TlsContext TlsContext::for_server(const std::filesystem::path& certificate,
                                  const std::filesystem::path& key) {
  // OpenSSL would not say why a file cannot be opened.
  read_file(certificate, max_pem_bytes);
  read_file(key, max_pem_bytes);
  TlsContext context;
  protocol::require_openssl(
      SSL_CTX_use_certificate_chain_file(context.native(), certificate.string().c_str()) == 1,
      "use the certificate in " + certificate.string());
  protocol::require_openssl(
      SSL_CTX_use_PrivateKey_file(context.native(), key.string().c_str(), SSL_FILETYPE_PEM) == 1 &&
          SSL_CTX_check_private_key(context.native()) == 1,
      "use the key in " + key.string());
  context.fingerprint_ = fingerprint_of(SSL_CTX_get0_certificate(context.native()));
  return context;
}

TlsContext TlsContext::for_server(const std::filesystem::path& own_file) {
  if (!std::filesystem::exists(own_file)) {
    write_file_atomically(own_file, SelfSigned().pem(), Readers::owner);
  }
  return for_server(own_file, own_file);
}

std::string login_binding(SSL* ssl) {
  constexpr std::string_view label = "EXPORTER-orbcade-login";
  std::string binding(32, '\0');
  protocol::require_openssl(
      SSL_export_keying_material(ssl, protocol::writable_bytes(binding), binding.size(),
                                 label.data(), label.size(), nullptr, 0, 0) == 1,
      "bind the login to the connection");
  return binding;
}

std::string fingerprint_of(const X509* certificate) {
  const X509_PUBKEY* key = X509_get_X509_PUBKEY(certificate);
  std::string der(std::max(i2d_X509_PUBKEY(key, nullptr), 0), '\0');
  unsigned char* cursor = protocol::writable_bytes(der);
  i2d_X509_PUBKEY(key, &cursor);
  return to_hex(protocol::sha256(der));
}

}  // namespace orbcade::net
