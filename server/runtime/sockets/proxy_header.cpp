#include "server/runtime/sockets/proxy_header.hpp"

#include <algorithm>

#include "common/core/error.hpp"

namespace orbcade::server {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature = "\r\n\r\n\0\r\nQUIT\n"sv;
constexpr std::size_t shortest_text = "PROXY UNKNOWN\r\n"sv.size();
constexpr std::size_t longest_text = 107;
constexpr std::size_t binary_preamble = 16;

ProxyHeader parse_text(std::string_view bytes) {
  const std::size_t end = bytes.find("\r\n");
  if (end == std::string_view::npos && bytes.size() < longest_text) {
    return {1};
  }
  if (end == std::string_view::npos) {
    throw BadInput("the PROXY line is longer than 107 bytes");
  }
  std::string_view rest = bytes.substr(text_signature.size(), end - text_signature.size());
  if (rest.starts_with("UNKNOWN")) {
    return {};
  }
  const bool is_v4 = rest.starts_with("TCP4 ");
  if (!is_v4 && !rest.starts_with("TCP6 ")) {
    throw BadInput("the PROXY line names neither TCP4 nor TCP6");
  }
  rest.remove_prefix("TCP4 "sv.size());
  asio::error_code error;
  const asio::ip::address source = asio::ip::make_address(rest.substr(0, rest.find(' ')), error);
  if (error || source.is_v4() != is_v4) {
    throw BadInput("the PROXY line's source is not an address");
  }
  return {0, source};
}

template <class Address>
Address address_at_start_of(std::string_view block) {
  typename Address::bytes_type bytes{};
  if (block.size() < 2 * bytes.size()) {
    throw BadInput("the PROXY header is too short for its addresses");
  }
  std::copy_n(block.begin(), bytes.size(), bytes.begin());
  return Address(bytes);
}

ProxyHeader parse_binary(std::string_view bytes) {
  constexpr unsigned local_command = 0x20;
  constexpr unsigned proxy_command = 0x21;
  if (bytes.size() < binary_preamble) {
    return {binary_preamble - bytes.size()};
  }
  const auto byte = [bytes](std::size_t at) -> unsigned {
    return static_cast<unsigned char>(bytes[at]);
  };
  const std::size_t size = binary_preamble + (byte(14) << 8 | byte(15));
  if (byte(12) != local_command && byte(12) != proxy_command) {
    throw BadInput("the PROXY header has an unknown version or command");
  }
  if (size > max_proxy_header_bytes) {
    throw BadInput("the PROXY header is longer than 1024 bytes");
  }
  if (bytes.size() < size) {
    return {size - bytes.size()};
  }
  const std::string_view block = bytes.substr(binary_preamble, size - binary_preamble);
  const unsigned family = byte(12) == proxy_command ? byte(13) >> 4 : 0;
  if (family == 1) {
    return {0, address_at_start_of<asio::ip::address_v4>(block)};
  }
  return family == 2 ? ProxyHeader{0, address_at_start_of<asio::ip::address_v6>(block)}
                     : ProxyHeader{};
}

}  // namespace

ProxyHeader parse_proxy_header(std::string_view bytes) {
  if (bytes.size() < shortest_text) {
    return {shortest_text - bytes.size()};
  }
  if (bytes.starts_with(text_signature)) {
    return parse_text(bytes);
  }
  if (bytes.starts_with(binary_signature)) {
    return parse_binary(bytes);
  }
  throw BadInput("it did not begin with a PROXY header, which proxy_protocol = true demands");
}

}  // namespace orbcade::server
