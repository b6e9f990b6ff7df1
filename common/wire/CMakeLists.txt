find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
orbcade_library(wire orbcade_core fmt::fmt OpenSSL::SSL PkgConfig::utf8proc Threads::Threads)
target_include_directories(orbcade_wire SYSTEM PUBLIC ${ASIO_INCLUDE_DIR})
