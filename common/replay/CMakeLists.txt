find_package(ZLIB REQUIRED)
orbcade_library(replay orbcade_games orbcade_proto_replay PkgConfig::zstd ZLIB::ZLIB
                nlohmann_json::nlohmann_json)
