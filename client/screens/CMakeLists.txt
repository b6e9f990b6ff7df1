orbcade_library(screens orbcade_entries orbcade_studio orbcade_profile orbcade_local orbcade_link spdlog::spdlog
                nlohmann_json::nlohmann_json)
