orbcade_library(context orbcade_store spdlog::spdlog)
