orbcade_library(os orbcade_core fmt::fmt Threads::Threads)
