orbcade_library(lobby orbcade_match)
