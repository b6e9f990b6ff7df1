orbcade_library(protocol orbcade_os OpenSSL::Crypto PkgConfig::utf8proc)
