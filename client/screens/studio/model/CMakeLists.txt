orbcade_library(studio_model orbcade_replay PkgConfig::utf8proc Threads::Threads)
