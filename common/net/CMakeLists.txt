orbcade_library(net orbcade_protocol OpenSSL::SSL ${WSLAY_LIBRARY})
