orbcade_library(reports orbcade_session spdlog::spdlog nlohmann_json::nlohmann_json)
