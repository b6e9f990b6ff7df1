orbcade_library(replay orbcade_sim orbcade_os orbcade_proto_replay PkgConfig::zstd ZLIB::ZLIB
                nlohmann_json::nlohmann_json)
