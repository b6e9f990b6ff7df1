orbcade_library(games orbcade_core fmt::fmt)
orbcade_add_subfolders()
