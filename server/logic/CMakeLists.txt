orbcade_library(logic orbcade_match orbcade_cluster)
orbcade_add_subfolders()
