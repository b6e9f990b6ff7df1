orbcade_library(sim orbcade_core fmt::fmt)
