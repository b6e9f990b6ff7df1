orbcade_library(screens orbcade_entries orbcade_studio orbcade_profile orbcade_offline orbcade_hosting orbcade_session spdlog::spdlog
                nlohmann_json::nlohmann_json)
orbcade_add_subfolders()
