orbcade_library(manual orbcade_core fmt::fmt)
